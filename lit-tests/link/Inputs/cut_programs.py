"""Cuts random OpenCL C programs into modules, which different clangs compile, and links those again.

Usage: cut_programs.py FOLDER SEED CLANG...  It writes whole.spv, from all the source at once, and linked.spv.
Their kernel `run(in, out)` gives one result for each program.
"""

import random
import subprocess
import sys
from pathlib import Path

PROGRAMS, FUNCTIONS, MODULES = 6, 8, 7
HEADER = """
typedef struct Node { uint key; uchar tag; ulong wide; global const uint *source; struct Node *next; } Node;
typedef struct { uint low, high; } Pair;
"""
# How a function takes its data: its parameters, how it reads them, and what a caller passes.
SHAPES = [
    ("uint x", "x", "v"),
    ("uint4 x", "x.x ^ x.w", "(uint4)(v, 1, 2, v >> 3)"),
    ("Pair p", "p.low * 3 + p.high", "(Pair){v, v >> 7}"),
    ("Node *n", "(n->key += n->tag) + n->next->source[n->key % 4] + (uint)(n->wide >> 30)", "&node"),
    ("global const void *p", "((global const uchar *)p)[4]", "in + v % 2"),
    ("uint *p, short s", "p[1] += s", "words, -(short)(v % 999)"),
]
LOCALS = "uint words[2] = {v, 5}; Node last = {1, 2, 3, in, 0}, node = {v, 9, (ulong)v << 20, in, &last};"
STEPS = ["v * 2654435761u", "rotate(v, 7u)", "v + popcount(v)", "v % 7 ? v + 1 : ~v", "(uint)((float)(v % 4096) * 2)"]


def make_program(rng, program):
    """Gives the declarations, the definitions, and the expression that runs the program."""
    declarations, definitions, calls = [], [], []
    for number in range(FUNCTIONS):
        name, (parameters, reading, passing) = f"f{program}_{number}", rng.choice(SHAPES)
        gives_pair = rng.random() < 0.3
        head = f"{'Pair' if gives_pair else 'uint'} {name}(global const uint *in, {parameters})"
        declarations += [f"{head};", f"extern constant uint {name}_table[4];"]
        definitions.append(
            f"constant uint {name}_table[4] = {{{', '.join(str(rng.randrange(999)) for _ in range(4))}}};"
        )
        steps = [f"v = {rng.choice(STEPS)};", f"v += {name}_table[v % 4];", "v = own(v);"]
        steps += [f"v ^= {call};" for call in rng.sample(calls, min(len(calls), 2))]
        rng.shuffle(steps)
        definitions.append(
            f"{head} {{ uint v = {reading}; {LOCALS} {' '.join(steps)} v += node.key + words[1];"
            f" return {'(Pair){~v, v}' if gives_pair else 'v'}; }}"
        )
        calls.append(f"{name}(in, {passing}){'.high' * gives_pair}")
    return declarations, definitions, " + ".join(calls[-3:])


def main(folder, seed, *clangs):
    rng, folder = random.Random(int(seed)), Path(folder)
    folder.mkdir(parents=True, exist_ok=True)
    programs = [make_program(rng, number) for number in range(PROGRAMS)]
    header = HEADER + "\n".join(line for declarations, _, _ in programs for line in declarations) + "\n"
    runs = " ".join(f"out[{number}] = {run};" for number, (_, _, run) in enumerate(programs))
    parts = [[f"kernel void run(global const uint *in, global uint *out) {{ uint v = in[0]; {LOCALS} {runs} }}"]]
    parts += [[] for _ in range(MODULES - 1)]
    for definition in (definition for _, definitions, _ in programs for definition in definitions):
        rng.choice(parts).append(definition)
    # Every module has a static function of the same name, which does something else in each.
    sources = [
        f"__attribute__((noinline)) static uint own(uint v) {{ return v + {number}; }}\n" + "\n".join(part) + "\n"
        for number, part in enumerate(parts)
    ]

    def run(*command, source=None):
        subprocess.run(command, input=source, text=True, check=True, cwd=folder)

    def compile_to(name, clang, source, *flags):
        target = ["-x", "cl", "-cl-std=CL2.0", "--target=spir64", "-emit-llvm", "-w"]
        run(clang, *target, *flags, "-", "-o", name, source=header + source)
        return name

    whole = "".join(source.replace("own(", f"own{number}(") for number, source in enumerate(sources))
    run("llvm-spirv-rs", compile_to("whole.bc", "clang-22", whole, "-c", "-O0"), "-o", "whole.spv")
    inputs = []
    for number, source in enumerate(sources):
        flags = rng.choice([["-O0"], ["-O1"], ["-O2"], ["-O0", "-g"]])
        suffix, stop = rng.choice([("bc", "-c"), ("bc", "-c"), ("ll", "-S")])
        inputs.append(compile_to(f"{number}.{suffix}", clangs[number % len(clangs)], source, stop, *flags))
    for number in rng.sample(range(MODULES), MODULES // 2):
        run("llvm-spirv-rs", inputs[number], "-o", f"{number}.spv")
        inputs[number] = f"{number}.spv"
    (folder / "library.a").unlink(missing_ok=True)
    run("llvm-ar", "rcS", "library.a", *inputs[-2:])
    inputs[-2:] = ["library.a"]
    rng.shuffle(inputs)
    run("llvm-spirv", *inputs, "--no-undefined", "-o", "linked.spv")


main(*sys.argv[1:])
