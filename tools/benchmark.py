#!/usr/bin/env python3
"""Time both directions on bitcode files, alone or beside another translator.

Without files, it generates OpenCL C and compiles that with clang-19. Each figure is the least of several runs.
Needs GNU time.
"""

import argparse
import math
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

PROJECT = Path(__file__).resolve().parent.parent

KERNEL = """
static float4 blend#(global const float4 *image, int at, int width) {
  float4 sum = 0;
  for (int dy = -1; dy <= 1; dy++)
    for (int dx = -1; dx <= 1; dx++)
      sum += image[clamp(at + dy * width + dx, 0, width * width - 1)] * (float)(# + dx * dy);
  return sum;
}

kernel void filter#(global const float4 *image, global uint *hashes, int width) {
  int at = get_global_id(0);
  uint4 bits = convert_uint4_sat(sqrt(fabs(blend#(image, at, width))));
  uint hash = #u;
  for (int round = 0; round < 8; round++)
    hash = rotate(hash ^ bits.x, 5u) * 31 + (bits.y >> round) - (bits.z & bits.w);
  atomic_add(&hashes[hash % 64], hash);
}
"""
# The name of each generated module, its number of kernels, and clang's flags.
WORKLOADS = [("small", 4, ["-O2"]), ("O0", 1500, ["-O0"]), ("O0-debug", 1500, ["-O0", "-g"]), ("O2", 600, ["-O2"])]


class Cost(NamedTuple):
    milliseconds: float
    megabytes: float


def generate(scratch: Path) -> list[Path]:
    modules = []
    for name, kernels, flags in WORKLOADS:
        modules.append(scratch / f"{name}.bc")
        source = "".join(KERNEL.replace("#", str(number)) for number in range(kernels))
        clang = ["clang-19", "-x", "cl", "-cl-std=CL2.0", "--target=spir64", "-emit-llvm", "-c", *flags]
        subprocess.run([*clang, "-", "-o", str(modules[-1])], input=source, text=True, check=True)
    return modules


def measure(command: list[str], runs: int, scratch: Path) -> Cost:
    # GNU time starts the command, since a direct child would inherit this script's peak memory.
    report, costs = scratch / "memory", []
    for _ in range(runs):
        start = time.perf_counter()
        done = subprocess.run(["time", "-f", "%M", "-o", str(report), *command], capture_output=True, check=False)
        seconds = time.perf_counter() - start
        if done.returncode:
            sys.exit(f"{' '.join(command)} failed:\n{done.stderr.decode(errors='replace')}")
        costs.append(Cost(seconds * 1000, int(report.read_text()) / 1024))
    return Cost(min(cost.milliseconds for cost in costs), min(cost.megabytes for cost in costs))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("modules", nargs="*", type=Path, metavar="FILE.bc")
    parser.add_argument("--tool", default=str(PROJECT / "target/release/llvm-spirv-rs"))
    parser.add_argument("--peer", help="a translator to compare with; both then read its SPIR-V")
    parser.add_argument("--runs", type=int, default=5)
    args = parser.parse_args()
    translators = [args.tool, args.peer] if args.peer else [args.tool]

    peer_columns = "  peer ms  peer MB  faster  leaner" if args.peer else ""
    print(f"{'module':16}{'way':8}{'ms':>9}{'MB':>9}{peer_columns}")
    speedups: dict[str, list[float]] = {"forward": [], "reverse": []}
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        spirv, back = str(scratch / "out.spv"), str(scratch / "back.bc")
        for module in args.modules or generate(scratch):
            for way, arguments in (("forward", [str(module), "-o", spirv]), ("reverse", ["-r", spirv, "-o", back])):
                ours, *peers = (measure([translator, *arguments], args.runs, scratch) for translator in translators)
                row = f"{module.stem:16}{way:8}{ours.milliseconds:9.1f}{ours.megabytes:9.0f}"
                for peer in peers:
                    speedups[way].append(peer.milliseconds / ours.milliseconds)
                    row += f"{peer.milliseconds:9.1f}{peer.megabytes:9.0f}"
                    row += f"{speedups[way][-1]:8.1f}{peer.megabytes / ours.megabytes:8.1f}"
                print(row, flush=True)
    for way, ratios in speedups.items():
        if ratios:
            print(f"{way}: {math.prod(ratios) ** (1 / len(ratios)):.1f} times as fast, as a geometric mean")


if __name__ == "__main__":
    main()
