#!/usr/bin/env python3
"""Runs the commands that the manual shows, and checks its excerpts and links. lit-tests/README.md has the rules."""

import argparse
import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

PROJECT = Path(__file__).resolve().parent.parent
TOOLS = Path(os.environ.get("LLVM_SPIRV_RS_TOOLS", Path.home() / ".cache/llvm-spirv-rs"))
TARGET = Path(os.environ.get("CARGO_TARGET_DIR", PROJECT / "target"))
TRANSLATOR = Path(os.environ.get("LLVM_SPIRV_RS", TARGET / "debug/llvm-spirv-rs"))

FENCE = re.compile(r"(?P<marks>(?:^<!--.*-->\n)*)^[ >]*```(?P<language>.*)\n(?P<text>(?s:.*?))^[ >]*```$", re.MULTILINE)
MARK = re.compile(r"<!-- (\w+):? ?(.*?) -->")
COMMAND = re.compile(r"^\$ ((?:.*\\\n)*.*)\n", re.MULTILINE)
GAP = re.compile(r"^(?://|#|;)? ?\.\.\.$", re.MULTILINE)
SHELLS = ("sh", "console")
STARTING_FILES = """
cp examples/saxpy.cl kernel.cl
clang-22 -cl-std=CL2.0 --target=spir64 -O2 -emit-llvm -c kernel.cl
llvm-spirv-rs kernel.bc
"""


@dataclass
class Need:
    """Something that may not be installed, and the shell code that lets a block use it."""

    is_present: bool
    prelude: str = ""


def runtime(folder: str) -> str:
    return f'OCL_ICD_VENDORS="{TOOLS}/{folder}/etc/OpenCL/vendors" LD_LIBRARY_PATH="{TOOLS}/{folder}/lib"'


NEEDS = {
    "opencl": Need((TOOLS / "intel").exists(), f'python3() {{ {runtime("intel")} command python3 -W ignore "$@"; }}'),
    "khronos": Need((TOOLS / "peer").exists(), f'PATH="$PATH:{TOOLS}/peer/bin"'),
    "ocloc": Need(shutil.which("ocloc") is not None),
    "sycl": Need(
        (TOOLS / "dpcpp").exists(),
        f'export {runtime("dpcpp")} PATH="$PATH:{TOOLS}/dpcpp/bin" CPATH="{TOOLS}/dpcpp/include"'
        f' LIBRARY_PATH="{TOOLS}/dpcpp/lib"',
    ),
    "cuda": Need((TOOLS / "real-cuda/sdk").exists(), f'CUDA_HOME="{TOOLS}/real-cuda/sdk"'),
    "packages": Need("LLVM_SPIRV_RS_PACKAGES" in os.environ),
}


class Fault(Exception):
    pass


@dataclass
class Block:
    line: int
    language: str
    marks: dict[str, str]
    text: str


def blocks_of(page: Path) -> list[Block]:
    text = page.read_text()
    return [
        Block(text.count("\n", 0, it.start("text")), it["language"], dict(MARK.findall(it["marks"])), it["text"])
        for it in FENCE.finditer(text)
    ]


def scratch_for(page: Path, folder: Path) -> Path:
    """Fill the folder in which a page's commands run."""
    (folder / ".local/bin").mkdir(parents=True)
    (folder / ".local/bin/llvm-spirv-rs").symlink_to(TRANSLATOR)
    for name in ("capi", "examples", "lit-tests", "tools"):
        (folder / name).symlink_to(PROJECT / name)
    if (inputs := PROJECT / "lit-tests/manual/Inputs" / page.stem).exists():
        shutil.copytree(inputs, folder, dirs_exist_ok=True)
    return folder


def run(script: str, folder: Path, may_fail: bool = False) -> str:
    environment = {
        "CARGO_HOME": str(Path.home() / ".cargo"),
        "RUSTUP_HOME": str(Path.home() / ".rustup"),
        **os.environ,
        "HOME": str(folder),
        "PATH": f"{folder}/.local/bin:{os.environ['PATH']}:{TOOLS}/tools/bin",
        "LLVM_SPIRV_RS": f"{folder}/.local/bin/llvm-spirv-rs",
        "LLVM_SPIRV_RS_TOOLS": str(TOOLS),
    }
    command = ["bash", "-euo", "pipefail", "-c", f"exec 2>&1\n{script}"]
    result = subprocess.run(command, cwd=folder, env=environment, input="", capture_output=True, text=True, check=False)
    if result.returncode != 0 and not may_fail:
        raise Fault(f"status {result.returncode} from\n{script.strip()}\n{result.stdout}{result.stderr}")
    return result.stdout


def run_console(text: str, prelude: str, folder: Path) -> None:
    before, *parts = COMMAND.split(text)
    if before:
        raise Fault("a console block starts with `$ `")
    for command, shown in zip(parts[::2], parts[1::2], strict=True):
        printed = run(f"{prelude}\n{command}", folder, may_fail=bool(shown.strip(". \n")))
        pattern = ".*".join(re.escape(piece.strip()) for piece in unindented(shown).split("..."))
        if not re.fullmatch(pattern, unindented(printed).strip(), re.DOTALL):
            raise Fault(f"`{command}` printed\n{printed}")


def unindented(text: str) -> str:
    return "".join(f"{line.strip()}\n" for line in text.splitlines() if line.strip())


def check_excerpt(block: Block, source: Path) -> None:
    if not source.is_file():
        raise Fault(f"there is no {source}")
    text = unindented(block.text)
    if block.language == "sh":
        pieces = [line.split(" #")[0].strip() for line in text.splitlines()]
    else:
        pieces = [f"\n{piece.strip()}\n" for piece in GAP.split(text) if piece.strip()]
    whole = f"\n{unindented(source.read_text())}"
    for piece in pieces:
        if piece not in whole:
            raise Fault(f"{source} does not have: {piece}")


def is_run_by_rustdoc(page: Path) -> bool:
    included = re.compile(rf'doc = include_str!\("[./]*(docs/)?{re.escape(page.name)}"\)')
    return any(included.search(source.read_text()) for source in PROJECT.glob("src/**/*.rs"))


def check_block(block: Block, later: list[Block], page: Path, folder: Path) -> None:
    needs = block.marks.get("needs", "").replace(",", " ").split()
    if unknown := (block.marks.keys() - {"needs", "from", "save", "diagram"}) | (set(needs) - NEEDS.keys()):
        raise Fault(f"unknown mark or need: {', '.join(sorted(unknown))}")
    if "from" in block.marks:
        check_excerpt(block, PROJECT / block.marks["from"])
    elif name := block.marks.get("save"):
        (folder / name).write_text(block.text)
        if not any(name in it.text for it in later if it.language in SHELLS):
            raise Fault(f"no later command uses {name}")
    elif block.language not in SHELLS:
        if "diagram" not in block.marks and not (block.language == "rust" and is_run_by_rustdoc(page)):
            raise Fault("nothing checks this block")
    elif absent := [name for name in needs if not NEEDS[name].is_present]:
        print(f"{page}:{block.line}: not run, for want of {', '.join(absent)}")
    else:
        if not (folder / "kernel.cl").exists():
            run(STARTING_FILES, folder)
        prelude = "\n".join(NEEDS[name].prelude for name in needs)
        if block.language == "sh":
            run(f"{prelude}\n{block.text}", folder)
        else:
            run_console(block.text, prelude, folder)


def anchors_of(page: Path) -> set[str]:
    headings = re.findall(r"^#+ (.*)", FENCE.sub("", page.read_text()), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def faults_of(page: Path) -> Iterator[str]:
    prose = re.sub(r"`[^`\n]*`", "", FENCE.sub("", page.read_text()))
    for name, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / name if name else page
        if not target.exists() or (anchor and anchor not in anchors_of(target)):
            yield f"{page}: broken link to {name}#{anchor}".rstrip("#")
    blocks = blocks_of(page)
    with tempfile.TemporaryDirectory() as name:
        folder = scratch_for(page, Path(name))
        for index, block in enumerate(blocks):
            try:
                check_block(block, blocks[index + 1 :], page, folder)
            except Fault as fault:
                yield f"{page}:{block.line}: {fault}"


def main() -> int:
    every_page = [*PROJECT.glob("*.md"), *sorted(PROJECT.glob("docs/*.md")), PROJECT / "lit-tests/README.md"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pages", nargs="*", type=Path, default=every_page, help="by default, all of them")
    faults = [fault for page in parser.parse_args().pages for fault in faults_of(page)]
    print(*faults, f"{len(faults)} faults", sep="\n")
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main())
