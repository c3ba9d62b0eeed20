"""Write a kernel of `bfloat` operations with its inputs, and the results of exact arithmetic as FileCheck's patterns."""

import math
import random
import struct
import sys
from fractions import Fraction
from pathlib import Path

ITEMS = 600
INFINITY = 0x7F80


def value(bits):
    return Fraction(struct.unpack("f", struct.pack("I", bits << 16))[0])


def rounded(exact):
    size = abs(exact)
    if size == 0:
        return 0
    exponent = size.numerator.bit_length() - size.denominator.bit_length()
    exponent = max(exponent - (size < Fraction(2) ** exponent), -126)
    bits = ((exponent + 126) << 7) + round(size / Fraction(2) ** (exponent - 7))
    return min(bits, INFINITY) | (0x8000 if exact < 0 else 0)


def operands(rng):
    """Many lie just beside a tie, where rounding twice goes wrong."""
    a, b, c = (rng.getrandbits(1) << 15 | rng.randrange(90, 165) << 7 | rng.getrandbits(7) for _ in range(3))
    if rng.random() < 0.5:
        b = b & 0xFF80 | 0x40
    tie = (rng.randrange(128, 256) * 2 + 1) << rng.randrange(54)
    whole = (tie + rng.choice([-1, 0, 1])) * rng.choice([-1, 1])
    double = math.ldexp(rng.randrange(128, 256) * 2 + 1 + rng.choice([-1, 0, 1]) * 2.0**-40, rng.randrange(-145, 125))
    return a, b, c, whole, double * rng.choice([-1, 1])


OPERATIONS = {
    "fadd bfloat %a, %b": lambda a, b, c, whole, double: a + b,
    "fmul bfloat %a, %b": lambda a, b, c, whole, double: a * b,
    "fdiv bfloat %a, %b": lambda a, b, c, whole, double: a / b,
    "fneg bfloat %a": lambda a, b, c, whole, double: -a,
    "call bfloat @llvm.maxnum.bf16(bfloat %a, bfloat 1.0)": lambda a, b, c, whole, double: max(a, Fraction(1)),
    "call bfloat @llvm.fma.bf16(bfloat %a, bfloat %b, bfloat %c)": lambda a, b, c, whole, double: a * b + c,
    "sitofp i64 %whole to bfloat": lambda a, b, c, whole, double: whole,
    "uitofp i64 %whole to bfloat": lambda a, b, c, whole, double: whole % 2**64,
    "fptrunc double %double to bfloat": lambda a, b, c, whole, double: double,
}
FIELDS = {"a": "bfloat", "b": "bfloat", "c": "bfloat", "whole": "i64", "double": "double"}


def kernel():
    yield f"%Row = type {{ {', '.join(FIELDS.values())} }}"
    yield "declare spir_func i64 @_Z13get_global_idj(i32)"
    yield "define spir_kernel void @test(ptr addrspace(1) %in, ptr addrspace(1) %out) {"
    yield "%item = call spir_func i64 @_Z13get_global_idj(i32 0)"
    for index, (name, ty) in enumerate(FIELDS.items()):
        yield f"%{name}.at = getelementptr %Row, ptr addrspace(1) %in, i64 %item, i32 {index}"
        yield f"%{name} = load {ty}, ptr addrspace(1) %{name}.at"
    for index, operation in enumerate([*OPERATIONS, "fadd bfloat %a, 0.0"]):
        yield f"%r{index} = {operation}"
        yield f"%p{index} = getelementptr [{len(OPERATIONS) + 1} x bfloat], ptr addrspace(1) %out, i64 %item, i64 {index}"
        yield f"store bfloat %r{index}, ptr addrspace(1) %p{index}"
    yield f"atomicrmw fadd ptr addrspace(1) %p{len(OPERATIONS)}, bfloat %c monotonic"
    yield "ret void }"


def main():
    folder, rng = Path(sys.argv[1]), random.Random(1)
    rows = [operands(rng) for _ in range(ITEMS)]
    results = []
    for a, b, c, whole, double in rows:
        exact = value(a), value(b), value(c), Fraction(whole), Fraction(double)
        results += [rounded(operation(*exact)) for operation in OPERATIONS.values()] + [rounded(value(a) + value(c))]
    (folder / "kernel.ll").write_text("\n".join(kernel()))
    (folder / "in").write_bytes(b"".join(struct.pack("HHHqd", *row) for row in rows))
    (folder / "expected").write_text(f"CHECK: arg1: {' '.join(map(str, results))}\n")


main()
