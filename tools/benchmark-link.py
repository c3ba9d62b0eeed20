#!/usr/bin/env python3
"""Time the linking of hashcat's library files with one of its kernels, and of 100 and 1,000 small modules.

hashcat comes from Debian's hashcat-data. It and the modules, compiled by clang-19, are kept in the work folder.
Each figure is the least of several runs. Every module that the tool writes must pass spirv-val.
"""

import argparse
import os
import re
import subprocess
import sys
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

PROJECT = Path(__file__).resolve().parent.parent
CLANG = ["clang-19", "-x", "cl", "-cl-std=CL2.0", "--target=spir64", "-emit-llvm", "-c", "-w"]
# VeraCrypt with SHA-512, and every hash and cipher besides those that it includes.
KERNEL, LIBRARIES = "m13721-pure.cl", ("inc_hash_*.cl", "inc_cipher_*.cl")
SETTINGS = (
    "KERNEL_STATIC INCLUDE_PATH=. XM2S(x)=#x M2S(x)=XM2S(x) VECT_SIZE=1 VENDOR_ID=64 DEVICE_TYPE=4 LOCAL_MEM_TYPE=1 "
    "DGST_R0=0 DGST_R1=1 DGST_R2=2 DGST_R3=3 DGST_ELEM=4 FIXED_LOCAL_SIZE=8"
)
PRELUDE = "".join(f'#include "inc_{name}.h"\n' for name in ("vendor", "types", "platform", "common"))
PRELUDE += "#define SYNC_THREADS() barrier(CLK_LOCAL_MEM_FENCE)\n"
TABLE = re.compile(r"^CONSTANT_VK [^=;]*\]", re.MULTILINE)
INCLUDED_SOURCE = re.compile(r"#include .*\b(inc_[\w-]+)\.cl.*")

# Each module calls the next, and all share a struct and a weak function. Names keep their lengths, so that the
# bitcode of one serves for all.
LINK = """
typedef struct { float4 sum; global const float4 *image; int width; } window;
__attribute__((weak)) float4 at(const window *w, int x) { return w->image[clamp(x, 0, w->width)]; }
void step_NEXT(window *w, int x);
void step_THIS(window *w, int x) {
  for (int dx = -2; dx <= 2; dx++) w->sum += sqrt(fabs(at(w, x + dx))) * (float)dx;
  if (x & 1) step_NEXT(w, x >> 1);
}
kernel void filter_THIS(global float4 *image, int width) {
  window w = {0, image, width};
  step_THIS(&w, get_global_id(0));
  image[get_global_id(0)] = w.sum;
}
"""

Command = Sequence[str | Path]


def run(command: Command, source: str = "", folder: Path | None = None) -> bytes:
    done = subprocess.run(command, input=source.encode(), cwd=folder, capture_output=True, check=False)
    if done.returncode:
        sys.exit(f"{command[0]} failed:\n{done.stderr.decode(errors='replace')[:2000]}")
    return done.stdout


def hashcat_modules(work: Path) -> list[Path]:
    """hashcat includes its libraries' source. Here it gets their headers, and they become modules."""
    package = work / "hashcat-data"
    if not package.exists():
        run(["apt-get", "download", "hashcat-data"], folder=work)
        run(["dpkg-deb", "-x", next(work.glob("hashcat-data*.deb")), package])
    sources = next(package.rglob(KERNEL)).parent
    included = {sources / f"{name}.cl" for name in INCLUDED_SOURCE.findall((sources / KERNEL).read_text())}
    # The code for key files uses the kernel's own types.
    libraries = {path for path in included if path.with_suffix(".h").exists() and "keyfile" not in path.name}
    libraries |= {path for pattern in LIBRARIES for path in sources.glob(pattern)}

    def as_header(include: re.Match[str]) -> str:
        library = sources / f"{include[1]}.cl"
        if library not in libraries:
            return include[0]
        tables = "".join(f"extern {table};\n" for table in TABLE.findall(library.read_text()))
        return f'{tables}#include "{library.stem}.h"'

    def compile_once(source: Path) -> Path:
        module = work / f"{source.stem}.bc"
        if not module.exists():
            flags = [f"-I{sources}", "-O0", *(f"-D{setting}" for setting in SETTINGS.split())]
            run([*CLANG, *flags, "-", "-o", module], PRELUDE + INCLUDED_SOURCE.sub(as_header, source.read_text()))
        return module

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return list(pool.map(compile_once, [sources / KERNEL, *sorted(libraries)]))


def chain(work: Path, length: int) -> list[Path]:
    bitcode = run([*CLANG, "-O0", "-", "-o", "-"], LINK)
    modules = [work / f"link-{number}.bc" for number in range(length)]
    for number, module in enumerate(modules):
        module.write_bytes(bitcode.replace(b"THIS", b"%04d" % number).replace(b"NEXT", b"%04d" % (number + 1)))
    return modules


def milliseconds(commands: list[Command], runs: int) -> float:
    times = []
    for _ in range(runs):
        start = time.perf_counter()
        for command in commands:
            run(command)
        times.append(1000 * (time.perf_counter() - start))
    return min(times)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--tool", default=str(PROJECT / "target/release/llvm-spirv-rs"))
    parser.add_argument("--peer", help="a translator to compare with, after llvm-link-19")
    parser.add_argument("--work", type=Path, default=PROJECT / "target/benchmark-link")
    parser.add_argument("--runs", type=int, default=3)
    args = parser.parse_args()
    work = args.work.resolve()
    work.mkdir(parents=True, exist_ok=True)

    def link(modules: list[Path]) -> float:
        spent = milliseconds([[args.tool, *modules, "-o", work / "out.spv"]], args.runs)
        run(["spirv-val", work / "out.spv"])
        return spent

    modules = hashcat_modules(work)
    ours, megabytes = link(modules), sum(module.stat().st_size for module in modules) / 1e6
    print(f"hashcat, {len(modules)} modules, {megabytes:.1f} MB: {ours:.0f} ms", flush=True)
    if args.peer:
        linked = work / "linked.bc"
        commands: list[Command] = [
            ["llvm-link-19", *modules, "-o", linked],
            [args.peer, linked, "-o", work / "peer.spv"],
        ]
        theirs = milliseconds(commands, min(args.runs, 2))
        print(f"llvm-link-19 and the peer: {theirs:.0f} ms, which is {theirs / ours:.1f} times as long", flush=True)

    modules = chain(work, 1000)
    few, many = link(modules[:100]), link(modules)
    print(f"100 inputs: {few:.0f} ms; 1,000 inputs: {many:.0f} ms, which is {many / few:.1f} times as long")


if __name__ == "__main__":
    main()
