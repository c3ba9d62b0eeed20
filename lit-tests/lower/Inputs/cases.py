"""Small pieces of LLVM IR for each kind of lowering, with operands for which they are defined."""

import math
import random
import struct
from collections.abc import Callable, Iterator
from typing import NamedTuple

FLOATS = {"half": ("e", 16), "float": ("f", 32), "double": ("d", 64)}
WIDTHS = (1, 2, 3, 7, 12, 24, 31, 33, 48, 63, 65, 96, 128, 129, 200)


class Type(NamedTuple):
    scalar: str
    lanes: int = 0

    def __str__(self) -> str:
        return f"<{self.lanes} x {self.scalar}>" if self.lanes else self.scalar

    @property
    def bits(self) -> int:
        return FLOATS[self.scalar][1] if self.scalar in FLOATS else int(self.scalar[1:])

    def of(self, scalar: str) -> "Type":
        return Type(scalar, self.lanes)


# Draws the bits of one lane of an operand.
Domain = Callable[[random.Random, Type], int]


class Case(NamedTuple):
    """`code` computes %r from %a, %b and %c. It may use %memory, whose bytes are compared too."""

    code: str
    result: Type
    operands: tuple[tuple[Type, Domain], ...]
    definitions: str = ""


def integer(bits: int, lanes: int = 0) -> Type:
    return Type(f"i{bits}", lanes)


def float_bits(ty: Type, value: float) -> int:
    try:
        return int.from_bytes(struct.pack("<" + FLOATS[ty.scalar][0], value), "little")
    except OverflowError:
        return float_bits(ty, math.copysign(math.inf, value))


def anything(rng: random.Random, ty: Type) -> int:
    top = 1 << ty.bits - 1
    if ty.scalar in FLOATS:
        power = 2.0 ** rng.choice((0, 1, 2, 6, 11, 23, 32, 47, 63, 64, 95, 127, 128, 199))
        value = float_bits(ty, rng.choice((0, 0, 1.5, power, power * rng.random(), math.inf, math.nan)))
        return rng.choice((value, value, value, rng.randrange(1, 9))) | rng.choice((0, top))
    edge = rng.choice((0, top, 1 << rng.randrange(ty.bits), 1 << 64)) + rng.choice((-1, 0, 1))
    return rng.choice((edge, edge, rng.getrandbits(ty.bits), rng.getrandbits(rng.randint(1, ty.bits)))) % (2 * top)


def any_bits(rng: random.Random, ty: Type) -> int:
    """Also signalling NaNs."""
    return anything(rng, ty) ^ rng.choice((0, 0, 1))


def below(limit: int) -> Domain:
    return lambda rng, _: rng.choice((0, limit - 1, rng.randrange(limit), min(64, limit - 1)))


def divisor(rng: random.Random, ty: Type) -> int:
    """Neither 0 nor -1."""
    value = anything(rng, ty)
    return value if 0 < value < (1 << ty.bits) - 1 else 1


def fitting(bits: int, signed: bool) -> Domain:
    def draw(rng: random.Random, ty: Type) -> int:
        value = rng.uniform(-0.9 * signed, 0.9) * 2.0 ** rng.randint(
            0, min(bits - signed, 2 ** (ty.bits // 8 + 2) // 2 - 1)
        )
        return float_bits(ty, value)

    return draw


def call(name: str, result: Type, *operands: Type | tuple[Type, Domain], rest: str = "") -> Case:
    typed = tuple((operand, anything) if isinstance(operand, Type) else operand for operand in operands)
    arguments = ", ".join(f"{ty} %{name}" for (ty, _), name in zip(typed, "abc"))
    return Case(f"%r = call {result} @llvm.{name}({arguments}{rest})", result, typed)


def plain(code: str, result: Type, *operands: Type) -> Case:
    return Case(code, result, tuple((ty, anything) for ty in operands))


def operations(rng: random.Random, t: Type) -> Iterator[Case]:
    for op in ("add", "sub", "mul", "xor"):
        yield plain(f"%r = {op} {t} %a, %b", t, t, t)
    for op in ("udiv", "sdiv", "urem", "srem") if t.bits > 1 else ():
        yield Case(f"%r = {op} {t} %a, %b", t, ((t, anything), (t, divisor)))
    for op in ("shl", "lshr", "ashr"):
        yield Case(f"%r = {op} {t} %a, %b", t, ((t, anything), (t, below(t.bits))))
        amount = rng.randrange(t.bits)
        yield plain(f"%r = {op} {t} %a, {f'splat ({t.scalar} {amount})' if t.lanes else amount}", t, t)
    for predicate in rng.sample(("eq", "ne", "ult", "ule", "ugt", "uge", "slt", "sle", "sgt", "sge"), 4):
        yield plain(f"%r = icmp {predicate} {t} %a, %b", t.of("i1"), t, t)
    for bits in rng.sample([bits for bits in (*WIDTHS, 8, 32, 64) if bits != t.bits], 3):
        op = "trunc" if bits < t.bits else rng.choice(("zext", "sext"))
        yield plain(f"%r = {op} {t} %a to {t.of(f'i{bits}')}", t.of(f"i{bits}"), t)
    for sign in "su":
        # LLVM's own conversion does not overflow to infinity.
        f = t.of(rng.choice(("float", "double")) if t.bits <= 128 else "double")
        yield plain(f"%r = {sign}itofp {t} %a to {f}", f, t)
        yield Case(f"%r = fpto{sign}i {f} %a to {t}", t, ((f, fitting(t.bits, sign == "s")),))
    yield plain(f"%r = select {t.of('i1')} %c, {t} %a, {t} %b", t, t, t, t.of("i1"))


def carried(rng: random.Random, t: Type) -> Iterator[Case]:
    """Through a phi, a call, an aggregate and memory."""
    name, pair = f"{rng.getrandbits(32):x}", f"{{ i8, {t}, [0 x i32], [2 x {t}] }}"
    swap = f"define {pair} @wrap{name}({t} %x) {{\n%r = insertvalue {pair} zeroinitializer, {t} %x, 3, 1\nret {pair} %r\n}}"
    code = f"""br i1 %c, label %left, label %join
left:
%wrapped = call {pair} @wrap{name}({t} %a)
%other = extractvalue {pair} %wrapped, 3, 1
br label %join
join:
%r = phi {t} [ %other, %left ], [ %b, %entry ]"""
    yield plain(code, t, t, t, integer(1))._replace(definitions=swap)
    if t.bits * max(t.lanes, 1) % 8 == 0 and not t.lanes:
        code = f"""%at = getelementptr {pair}, ptr %memory, i32 0, i32 3, i3 %b
store {t} %a, ptr %at, align 1
%whole = load {pair}, ptr %memory, align 1
%r = extractvalue {pair} %whole, 3, 1"""
        yield Case(code, t, ((t, anything), (integer(3), below(2))))


def integers(rng: random.Random) -> Iterator[Case]:
    for t in map(integer, WIDTHS):
        yield from operations(rng, t)
        yield from carried(rng, t)
        keys = sorted({0, (1 << t.bits) - 1, 1 << t.bits - 1})
        arms = " ".join(f"{t} {key}, label %{'join' if key else 'zero'}" for key in keys)
        edges = "".join(", [ 2, %entry ]" for key in keys if key)
        code = f"switch {t} %a, label %other [ {arms} ]\nzero:\nbr label %join\nother:\nbr label %join\njoin:\n"
        yield plain(f"{code}%r = phi i8 [ 0, %zero ], [ 1, %other ]{edges}", integer(8), t)
        values = ", ".join(f"{t} {rng.getrandbits(t.bits)}" for _ in range(3))
        table = f"@table{t.bits} = internal addrspace(2) constant [3 x {t}] [{values}]"
        code = f"%at = getelementptr [3 x {t}], ptr addrspace(2) @table{t.bits}, i32 0, i32 %a\n"
        yield Case(f"{code}%r = load {t}, ptr addrspace(2) %at", t, ((integer(32), below(3)),), table)


def vectors(rng: random.Random) -> Iterator[Case]:
    for t in (
        integer(1, 4),
        integer(1, 7),
        integer(3, 2),
        integer(8, 17),
        integer(16, 1),
        integer(32, 5),
        integer(72, 2),
    ):
        yield from rng.sample(list(operations(rng, t)), 10)
        yield from carried(rng, t)
        lane, index = Type(t.scalar), (integer(32), below(t.lanes))
        yield Case(f"%r = extractelement {t} %a, i32 %b", lane, ((t, anything), index))
        yield Case(f"%r = insertelement {t} %a, {lane} %b, i32 %c", t, ((t, anything), (lane, anything), index))
        mixed = Type(t.scalar, rng.choice((1, 4, 6)))
        mask = ", ".join(f"i32 {rng.randrange(2 * t.lanes)}" for _ in range(mixed.lanes))
        yield plain(f"%r = shufflevector {t} %a, {t} %b, <{mixed.lanes} x i32> <{mask}>", mixed, t, t)
    # No vector of i1 is longer than 64 lanes, which LLVM's own code generator gets wrong.
    for total, widths in ((48, (1, 3, 8, 16, 24)), (192, (12, 32, 64, 96))):
        shapes = [integer(total), *(integer(bits, total // bits) for bits in widths)]
        for t in shapes:
            for other in rng.sample([shape for shape in shapes if shape != t], 2):
                yield plain(f"%r = bitcast {t} %a to {other}", other, t)
            yield plain(f"%r = load {t}, ptr %memory, align 1\nstore {t} %a, ptr %memory, align 1", t, t)
    t, flag = integer(32, 2), integer(1)
    yield plain(f"%r = extractelement {t} %a, i1 %b", integer(32), t, flag)
    yield plain("%at = getelementptr i8, ptr %memory, i1 %a\n%r = load i8, ptr %at", integer(8), flag)
    for t in (integer(1, 8), integer(1, 16), integer(1, 3)):
        yield plain(f"%r = bitcast {t} %a to i{t.lanes}", integer(t.lanes), t)
        yield plain(f"%r = bitcast i{t.lanes} %a to {t}", t, integer(t.lanes))


def integer_intrinsics(rng: random.Random) -> Iterator[Case]:
    for t in (*map(integer, (1, 5, 8, 32, 48, 64, 80, 128)), integer(16, 4), integer(24, 3)):
        cases = [call(name, t, t, t) for name in ("smax", "umin", "sadd.sat", "uadd.sat", "ssub.sat", "usub.sat")]
        cases += [call(name, t, t) for name in ("ctpop", "bitreverse", *["bswap"] * (t.bits % 16 == 0))]
        cases += [call(name, t, t, rest=", i1 false") for name in ("ctlz", "cttz", "abs")]
        cases += [call(name, t, t, t, t) for name in ("fshl", "fshr")]
        cases += [plain(f"%r = call {t} @llvm.{name}({t} %a, {t} %a, {t} %b)", t, t, t) for name in ("fshl", "fshr")]
        for sign in "su":
            cases.append(call(f"{sign}cmp", t.of("i3"), t, t))
            cases.append(call(f"{sign}shl.sat", t, t, (t, below(t.bits))))
            cases.append(call(f"fpto{sign}i.sat", t, t.of(rng.choice(("float", "double")))))
            if 1 < t.bits <= 32 and not t.lanes:
                scale = f", i32 {rng.randrange(t.bits)}"
                cases += [
                    call(f"{sign}mul.fix.sat", t, t, t, rest=scale),
                    call(f"{sign}div.fix.sat", t, t, (t, divisor), rest=scale),
                ]
            for op in ("add", "sub", "mul"):
                pair = f"{{ {t}, {t.of('i1')} }}"
                code = f"%pair = call {pair} @llvm.{sign}{op}.with.overflow({t} %a, {t} %b)\n%r = extractvalue {pair} %pair, 1"
                cases.append(plain(code, t.of("i1"), t, t))
        yield from cases
    yield call("clmul", integer(12), integer(12), integer(12))


def float_intrinsics(rng: random.Random) -> Iterator[Case]:
    for t in (Type("float"), Type("double"), Type("float", 4), Type("double", 5)):
        yield from (call(name, t, t, t) for name in ("minimum", "maximum", "minimumnum", "maximumnum"))
        for mask in (*(1 << bit for bit in range(10) if not t.lanes), 0, 1023, *rng.sample(range(1024), 4)):
            yield call("is.fpclass", t.of("i1"), (t, any_bits), rest=f", i32 {mask}")
        yield call("ldexp", t, t, (t.of("i32"), below(300)))
        yield call("lround", t.of("i64"), (t, fitting(40, True)))
        pair = f"{{ {t}, {t.of('i32')} }}"
        code = f"%pair = call {pair} @llvm.frexp({t} %a)\n%r = extractvalue {pair} %pair, 1"
        yield Case(code, t.of("i32"), ((t, fitting(100, True)),))


def vector_intrinsics(rng: random.Random) -> Iterator[Case]:
    for t in (integer(1, 4), integer(8, 3), integer(12, 5), integer(32, 8)):
        names = ("add", "mul", "and", "or", "xor", "smax", "smin", "umax", "umin")
        yield from (call(f"vector.reduce.{name}", Type(t.scalar), t) for name in names)
    for t in (Type("float", 3), Type("double", 6)):
        yield from (call(f"vector.reduce.{name}", Type(t.scalar), t) for name in ("fmaximum", "fminimum"))
        yield from (call(f"vector.reduce.{name}", Type(t.scalar), Type(t.scalar), t) for name in ("fadd", "fmul"))
    for t in (integer(32, 4), integer(16, 6)):
        mask, half, lane = t.of("i1"), Type(t.scalar, t.lanes // 2), Type(t.scalar)
        yield call("vector.reverse", t, t)
        yield from (call(f"vector.splice.{side}", t, t, t, rest=", i32 1") for side in ("left", "right"))
        yield call("vector.interleave2", t, half, half)
        yield call("vector.extract", half, t, rest=f", i64 {half.lanes}")
        yield call("vector.insert", t, t, half, rest=f", i64 {half.lanes}")
        yield call("get.active.lane.mask", mask, (integer(32), below(9)), (integer(32), below(9)))
        yield call("experimental.cttz.elts", integer(32), mask, rest=", i1 false")
        yield call("experimental.vector.compress", t, t, mask, t)
        yield call("stepvector", t)
        pair = f"{{ {half}, {half} }}"
        yield plain(
            f"%pair = call {pair} @llvm.vector.deinterleave2({t} %a)\n%r = extractvalue {pair} %pair, 1", half, t
        )
        for name in ("load", "expandload"):
            yield plain(f"%r = call {t} @llvm.masked.{name}(ptr %memory, {mask} %a, {t} %b)", t, mask, t)
        for name in ("store", "compressstore"):
            yield plain(
                f"call void @llvm.masked.{name}({t} %b, ptr %memory, {mask} %a)\n%r = freeze {t} %b", t, mask, t
            )
        pointers, operands = f"<{t.lanes} x ptr> %at", ((mask, anything), (t, anything), (t.of("i32"), below(9)))
        code = f"""%at = getelementptr {lane}, ptr %memory, {t.of("i32")} %c
%r = call {t} @llvm.masked.gather({pointers}, {mask} %a, {t} %b)
call void @llvm.masked.scatter({t} %b, {pointers}, {mask} %a)"""
        yield Case(code, t, operands)
    # LLVM's own code generator takes this only with a power of two of lanes.
    t, half, mask = integer(32, 4), integer(32, 2), integer(1, 4)
    yield call("experimental.vector.match", mask, (t, below(5)), (half, below(5)), mask)


def memory(rng: random.Random) -> Iterator[Case]:
    word, offset = integer(32), (integer(32), below(40))
    places = (
        "%to = getelementptr i8, ptr %memory, i32 %a\n%from = getelementptr i8, ptr %memory, i32 %b\n%r = freeze i32 %a"
    )
    for length in ("%c", 0, 1, 13, 300):
        yield Case(
            f"{places}\ncall void @llvm.memmove(ptr %to, ptr %from, i32 {length}, i1 false)", word, (offset,) * 3
        )
        for byte in (0, 171, "%byte"):
            code = f"{places}\n%byte = trunc i32 %b to i8\ncall void @llvm.memset(ptr %to, i8 {byte}, i32 {length}, i1 false)"
            yield Case(code, word, (offset,) * 3)
    pattern = "call void @llvm.experimental.memset.pattern(ptr %to, i128 u0x123456789abcdef01, i32 5, i1 false)"
    yield Case(f"{places}\n{pattern}", word, (offset,) * 2)
    masked = "%aligned = call ptr @llvm.ptrmask(ptr %to, i64 -8)\nstore i8 1, ptr %aligned"
    yield Case(f"{places}\n{masked}", word, (offset,) * 2)
    looped = ("nand", "uinc_wrap", "udec_wrap", "usub_cond", "usub_sat")
    updates = [(integer(bits), op) for bits in (32, 64) for op in looped]
    updates += [
        (integer(8), op) for op in (*looped, "xchg", "add", "sub", "and", "or", "xor", "max", "min", "umax", "umin")
    ]
    updates += [(Type(scalar), op) for scalar in ("float", "double") for op in ("fadd", "fsub", "fmaximum", "fminimum")]
    for t, op in updates:
        # A float is read back as the result, where all NaNs are alike.
        code = f"""%at = getelementptr {t}, ptr %memory, i32 %c
store {t} %a, ptr %at
%{"old" if t.scalar in FLOATS else "r"} = atomicrmw {op} ptr %at, {t} %b {rng.choice(("monotonic", "seq_cst"))}"""
        if t.scalar in FLOATS:
            code += f"\n%r = load {t}, ptr %at\nstore {t} 0.0, ptr %at"
        yield Case(code, t, ((t, anything), (t, anything), (word, below(7))))
    code = """%at = getelementptr i8, ptr %memory, i32 %c
store atomic i8 %a, ptr %at release, align 1
%pair = cmpxchg ptr %at, i8 %b, i8 77 acq_rel acquire
%r = extractvalue { i8, i1 } %pair, 1"""
    yield Case(code, integer(1), ((integer(8), below(2)), (integer(8), below(2)), (word, below(7))))


KINDS = {
    kind.__name__: kind for kind in (integers, vectors, integer_intrinsics, float_intrinsics, vector_intrinsics, memory)
}
