#!/usr/bin/env python3
"""Time one small module translated in-process, from Python and from C++, beside running the peer. Then watch memory.

The module is examples/saxpy.cl, compiled by clang-19 at -O2, and the C++ program has LLVM 19, as the peer does.
Each time is a median. For memory, the threads make the calls twice over, some of which fail. The first round fills
the allocator's pools, so a leak shows as growth in the second. The libraries are built first, by one run of cargo.
"""

import argparse
import importlib
import os
import resource
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

PROJECT = Path(__file__).resolve().parent.parent
TARGET = Path(os.environ.get("CARGO_TARGET_DIR", PROJECT / "target"))
CLANG = ["clang-19", "-cl-std=CL2.0", "--target=spir64", "-O2", "-emit-llvm", f"{PROJECT}/examples/saxpy.cl", "-o", "-"]

Work = Callable[[], object]


def run(*command: str | Path) -> bytes:
    return subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout


def build(profile: str, folder: Path) -> None:
    """Put the Python package and the C++ program into the folder."""
    os.environ["PYO3_BUILD_EXTENSION_MODULE"] = "1"
    packages = ["-p", "llvm-spirv-capi", "-p", "llvm-spirv-python"]
    run("env", "-C", PROJECT, "cargo", "build", "-q", "--locked", "--profile", profile, *packages)
    built = TARGET / ("debug" if profile == "dev" else profile)
    shutil.copytree(PROJECT / "python/llvm_spirv_rs", folder / "llvm_spirv_rs")
    shutil.copy(built / "lib_native.so", folder / "llvm_spirv_rs/_native.abi3.so")
    library = shutil.copy(built / "libllvm_spirv.so", folder / "libllvm_spirv.so.0")
    llvm = run("llvm-config-19", "--cxxflags", "--ldflags", "--libs").decode().split()
    source, headers = Path(__file__).with_suffix(".cpp"), PROJECT / "capi/include"
    run("c++", "-O2", "-w", source, f"-I{headers}", *llvm, library, f"-Wl,-rpath,{folder}", "-o", folder / "caller")


def median_seconds(runs: int, work: Work) -> float:
    times = []
    for _ in range(runs):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def resident_pages_after(kinds: list[Work], calls: int, threads: int) -> int:
    def work() -> None:
        for call in range(calls // threads):
            kinds[call % len(kinds)]()

    with ThreadPoolExecutor(threads) as pool:
        for done in [pool.submit(work) for _ in range(threads)]:
            done.result()
    return int(Path("/proc/self/statm").read_text().split()[1])


def measure(args: argparse.Namespace, folder: Path) -> None:
    sys.path.insert(0, str(folder))
    ours = importlib.import_module("llvm_spirv_rs")
    bitcode, text = run(*CLANG, "-c"), run(*CLANG, "-S")
    spirv = ours.from_llvm(bitcode)
    (folder / "in.bc").write_bytes(bitcode)
    (folder / "in.spv").write_bytes(spirv)

    def refusal() -> None:
        try:
            ours.from_llvm(text[: text.index(b"ret void")])
        except ours.Error:
            return
        sys.exit("a module that was cut short was translated")

    forward = median_seconds(args.runs, partial(run, args.peer, folder / "in.bc", "-o", folder / "out.spv"))
    reverse = median_seconds(args.runs, partial(run, args.peer, "-r", folder / "in.spv", "-o", folder / "out.bc"))
    counts = [str(count) for count in (args.runs, args.calls, args.threads)]
    write, read, *cpp_pages = map(float, run(folder / "caller", folder / "in.bc", *counts).split())
    kinds: list[Work] = [partial(ours.from_llvm, bitcode), partial(ours.from_llvm, text)]
    kinds.append(partial(ours.from_spirv, spirv))
    of_bitcode, of_text, back = (median_seconds(args.runs, work) for work in kinds)

    print("| Call | Time | Running the peer | Share |\n|---|---|---|---|")
    for label, seconds, peer in [
        ("Python, `from_llvm` of bitcode", of_bitcode, forward),
        ("Python, `from_llvm` of text", of_text, forward),
        ("Python, `from_spirv`", back, reverse),
        ("C++, `writeSpirv`", write, forward),
        ("C++, `readSpirv`", read, reverse),
    ]:
        print(f"| {label} | {seconds * 1e3:.3f} ms | {peer * 1e3:.1f} ms | 1/{peer / seconds:.0f} |")

    kinds += [partial(ours.link, [spirv]), partial(ours.report, spirv), refusal]
    python_pages = [float(resident_pages_after(kinds, args.calls, args.threads)) for _ in range(2)]
    print(f"\n| Resident, on {args.threads} threads | After {args.calls} calls | After {args.calls} more | Each call |")
    print("|---|---|---|---|")
    for label, pages in ("Python", python_pages), ("C++", cpp_pages):
        first, second = (count * resource.getpagesize() for count in pages)
        growth = (second - first) / args.calls
        print(f"| {label} | {first / 1e6:.2f} MB | {second / 1e6:.2f} MB | {growth:+.0f} bytes |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--peer", required=True, help="the Khronos translator, of release 19")
    parser.add_argument("--profile", default="release", help="cargo's")
    parser.add_argument("--runs", type=int, default=101)
    parser.add_argument("--calls", type=int, default=10_000)
    parser.add_argument("--threads", type=int, default=8)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        build(args.profile, Path(folder))
        measure(args, Path(folder))


if __name__ == "__main__":
    main()
