"""Print rows for ptx_table.py: seeded operands for each rounded instruction, with results from exact fractions."""

import math
import random
from collections.abc import Callable
from fractions import Fraction
from typing import NamedTuple

from ptx_table import ITEMS

MODES = ["rn", "rz", "rm", "rp"]
RANDOM = random.Random(1)


class Format(NamedTuple):
    name: str
    bits: int
    fraction_bits: int

    @property
    def infinity(self) -> int:
        return (1 << self.bits - 1) - (1 << self.fraction_bits)

    @property
    def least_exponent(self) -> int:
        """That of the last digit of a subnormal number."""
        return 2 - (1 << self.bits - self.fraction_bits - 2) - self.fraction_bits

    def value(self, bits: int) -> Fraction:
        field, fraction = divmod(bits % (1 << self.bits - 1), 1 << self.fraction_bits)
        digits = fraction + (bool(field) << self.fraction_bits)
        return (-1 if bits >> self.bits - 1 else 1) * digits * Fraction(2) ** (self.least_exponent + max(field - 1, 0))

    def round(self, value: Fraction, mode: str) -> int:
        size = abs(value)
        exponent = size.numerator.bit_length() - size.denominator.bit_length()
        exponent = max(exponent - (size < Fraction(2) ** exponent) - self.fraction_bits, self.least_exponent)
        digits, is_outwards = size / Fraction(2) ** exponent, mode == ("rm" if value < 0 else "rp")
        whole = round(digits) if mode == "rn" else math.ceil(digits) if is_outwards else math.floor(digits)
        bits = (exponent - self.least_exponent << self.fraction_bits) + whole
        return min(bits, self.infinity - (mode != "rn" and not is_outwards)) | (value < 0) << self.bits - 1

    def operand(self) -> int:
        """A finite number other than zero. Many are at an end of the range, or have few bits set or clear."""
        top = (self.infinity >> self.fraction_bits) - 1
        field = RANDOM.choice([0, 1, top, RANDOM.randint(0, top), *(top // 2 + RANDOM.randint(-n, n) for n in (2, 14))])
        sparse = 1 << RANDOM.randrange(self.fraction_bits) | 1 << RANDOM.randrange(self.fraction_bits)
        fraction = RANDOM.choice([0, sparse, ~sparse, -1, RANDOM.getrandbits(64)]) % (1 << self.fraction_bits)
        return (field << self.fraction_bits | fraction or 1) | RANDOM.getrandbits(1) << self.bits - 1


F16, BF16, F32, F64 = Format("f16", 16, 10), Format("bf16", 16, 7), Format("f32", 32, 23), Format("f64", 64, 52)


def root(value: Fraction) -> Fraction:
    """Close enough to round as the exact root does."""
    scaled = int(value * 4**1200)
    whole = math.isqrt(scaled)
    return Fraction(2 * whole + (whole * whole != scaled), 2**1201)


OPERATIONS: dict[str, tuple[int, Callable[..., Fraction]]] = {
    "add": (2, lambda a, b: a + b),
    "mul": (2, lambda a, b: a * b),
    "fma": (3, lambda a, b, c: a * b + c),
    "div": (2, lambda a, b: a / b),
    "sqrt": (1, root),
}


def print_row(code: str, case: Callable[[], tuple[list[int], Fraction]], bits: int, to: Format, mode: str) -> None:
    cases: list[str] = []
    while len(cases) < ITEMS:
        inputs, exact = case()
        if exact:
            spelt = " ".join(f"{value:0{bits // 4}x}" for value in inputs)
            cases.append(f"{spelt} = {to.round(exact, mode):0{to.bits // 4}x}")
    print(f"> {code} : {'; '.join(cases)}")


def arithmetic(operation: str, mode: str, form: Format) -> None:
    count, exact = OPERATIONS[operation]

    def case() -> tuple[list[int], Fraction]:
        inputs = [form.operand() % (1 << form.bits - (operation == "sqrt")) for _ in range(count)]
        if operation == "fma" and RANDOM.random() < 0.3:
            inputs[2] = form.round(-form.value(inputs[0]) * form.value(inputs[1]), "rz")
        return inputs, exact(*map(form.value, inputs))

    print_row(f"{operation}.{mode}.{form.name}", case, form.bits, form, mode)


def narrowing(mode: str, to: Format, source: Format | None) -> None:
    """From a 64-bit integer if there is no source. The operands lie at or just beside a number or a tie."""

    def case() -> tuple[list[int], Fraction]:
        near = to.operand()
        point = (to.value(near) + to.value(near + RANDOM.getrandbits(1))) / 2
        if source is None:
            whole = max(-(2**63), min(int(point) + RANDOM.randint(-1, 1), 2**63 - 1))
            return [whole % 2**64], Fraction(whole)
        bits = source.round(point, "rz") + RANDOM.randint(-1, 1)
        return [bits], source.value(bits)

    print_row(f"cvt.{mode}.{to.name}.{source.name if source else 's64'}", case, source.bits if source else 64, to, mode)


def inverse_root() -> tuple[list[int], Fraction]:
    operand = F32.operand() % 2**31
    return [operand], 1 / root(F32.value(operand))


for mode in MODES:
    for operation in OPERATIONS:
        arithmetic(operation, mode, F32)
        arithmetic(operation, mode, F64)
    for to, source in [(F32, F64), (F32, None), *((to, source) for to in (F16, BF16) for source in (F32, F64, None))]:
        narrowing(mode, to, source)
for operation in ("add", "mul", "fma"):
    arithmetic(operation, "rn", F16)
    arithmetic(operation, "rn", BF16)
print_row("float @__nv_frsqrt_rn(float)", inverse_root, 32, F32, "rn")
