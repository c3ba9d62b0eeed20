"""Small pieces of LLVM IR for each kind of lowering, with operands for which they are defined."""

import itertools
import math
import random
import struct
from collections.abc import Callable, Iterator
from typing import NamedTuple

FLOATS = {"half": ("e", 16), "float": ("f", 32), "double": ("d", 64)}
PRIVATE = "ptr addrspace(0)"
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
    """`code` computes %r from %a, %b and %c. It may use %memory, whose bytes are compared too.

    A plain `ptr` points there. One to a variable or a constant is spelt with its address space.
    """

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
        yield plain(f"%r = call {t} @llvm.masked.load(ptr %memory, {mask} %a, {t} %b)", t, mask, t)
        yield plain(f"call void @llvm.masked.store({t} %b, ptr %memory, {mask} %a)\n%r = freeze {t} %b", t, mask, t)
        # These two take only pointers of address space 0.
        copied = f"%copy = alloca {t}\n%old = load {t}, ptr %memory\nstore {t} %old, {PRIVATE} %copy\n"
        yield plain(f"{copied}%r = call {t} @llvm.masked.expandload({PRIVATE} %copy, {mask} %a, {t} %b)", t, mask, t)
        code = f"call void @llvm.masked.compressstore({t} %b, {PRIVATE} %copy, {mask} %a)\n%r = load {t}, {PRIVATE} %copy"
        yield plain(copied + code, t, mask, t)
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


def boolean_vectors(rng: random.Random) -> Iterator[Case]:
    """In memory each lane is a bit."""
    for t in (integer(1, lanes) for lanes in (8, 16, 24, 32)):
        code = f"""%at = getelementptr {t}, ptr %memory, i32 %b
store {t} %a, ptr %at, align 1
%r = load {t}, ptr %memory, align 1"""
        yield Case(code, t, ((t, anything), (integer(32), below(4))))
    # LLVM leaves the rest of a partly used byte unspecified, so these are read only as they were stored.
    for t in (integer(1, lanes) for lanes in (2, 3, 4, 5, 8, 16)):
        guarded, name = f"{{ i8, {t}, i8 }}", f"@masks{t.lanes}"
        lanes = (", ".join(f"i1 {rng.getrandbits(1)}" for _ in range(t.lanes)) for _ in range(3))
        table = f"{name} = internal addrspace(2) constant [3 x {t}] [{', '.join(f'{t} <{each}>' for each in lanes)}]"
        code = f"""%slot = alloca {guarded}
store {guarded} {{ i8 1, {t} zeroinitializer, i8 2 }}, {PRIVATE} %slot
%field = getelementptr {guarded}, {PRIVATE} %slot, i32 0, i32 1
store volatile {t} %a, {PRIVATE} %field
%whole = load volatile {guarded}, {PRIVATE} %slot
%guard = extractvalue {guarded} %whole, 2
store i8 %guard, ptr %memory
%own = extractvalue {guarded} %whole, 1
%at = getelementptr {t}, ptr addrspace(2) {name}, i32 %b
%listed = load {t}, ptr addrspace(2) %at
%r = xor {t} %own, %listed"""
        yield Case(code, t, ((t, anything), (integer(32), below(3))), table)


def traps(rng: random.Random) -> Iterator[Case]:
    """Functions that store, trap and call each other at random."""
    for program in range(12):
        definitions = []
        for depth in range(4):
            lines = ["%sum0 = freeze i32 %x"]
            for step in range(5):
                total, place = f"%sum{step}", rng.randrange(64)
                lines += [f"%at{step} = getelementptr i32, ptr %memory, i32 {place}", f"store i32 {total}, ptr %at{step}"]
                if depth and rng.random() < 0.5:
                    callee = f"@trapping{program}.{rng.randrange(depth)}"
                    lines.append(f"%sum{step + 1} = call i32 {callee}(ptr %memory, i32 {total})")
                    continue
                lines.append(f"""%sum{step + 1} = mul i32 {total}, {rng.getrandbits(31) | 1}
%bad{step} = icmp ult i32 %sum{step + 1}, {2**32 // rng.choice((8, 30, 200))}
br i1 %bad{step}, label %stop, label %next{step}
next{step}:""")
            lines += ["ret i32 %sum5", "stop:", "call void @llvm.trap()", rng.choice(("unreachable", "ret i32 0"))]
            heading = f"define {rng.choice(('', 'internal'))} i32 @trapping{program}.{depth}(ptr %memory, i32 %x) {{"
            definitions += [heading, *lines, "}"]
        code = f"%r = call i32 @trapping{program}.3(ptr %memory, i32 %a)"
        yield Case(code, integer(32), ((integer(32), below(2**32)),), "\n".join(definitions))


def private_constants(rng: random.Random) -> Iterator[Case]:
    """A constant in address space 0 has one address, in whichever function and form it is taken."""
    word, index = integer(32), (integer(32), below(6))
    ways = {
        "returned": f"%p = getelementptr i32, {PRIVATE} @TABLE, i32 %i",
        "listed": f"%start = load {PRIVATE}, {PRIVATE} @TABLE.start\n%p = getelementptr i32, {PRIVATE} %start, i32 %i",
        "counted": f"%n = call i64 @TABLE.number(i32 %i)\n%p = inttoptr i64 %n to {PRIVATE}",
    }
    uses = (
        f"%same = icmp eq {PRIVATE} %there, %here\n%r = zext i1 %same to i32",
        f"%before = icmp ult {PRIVATE} %there, %here\n%r = zext i1 %before to i32",
        f"%x = ptrtoint {PRIVATE} %there to i32\n%y = ptrtoint {PRIVATE} %here to i32\n%r = sub i32 %x, %y",
        f"""br label %loop
loop:
%at = phi {PRIVATE} [ @TABLE, %entry ], [ %next, %loop ]
%sum = phi i32 [ 0, %entry ], [ %r, %loop ]
%element = load i32, {PRIVATE} %at
%r = add i32 %sum, %element
%next = getelementptr i32, {PRIVATE} %at, i32 1
%more = icmp ult {PRIVATE} %at, %there
br i1 %more, label %loop, label %done
done:""",
    )
    for (way, taken), (number, use) in itertools.product(ways.items(), enumerate(uses)):
        definitions = f"""@TABLE = internal constant [6 x i32] [{", ".join(f"i32 {rng.getrandbits(31)}" for _ in range(6))}]
@TABLE.start = internal constant {PRIVATE} @TABLE
define internal i64 @TABLE.number(i32 %i) {{
%p = getelementptr i32, {PRIVATE} @TABLE, i32 %i
%n = ptrtoint {PRIVATE} %p to i64
ret i64 %n
}}
define internal {PRIVATE} @TABLE.element(i32 %i) {{
{taken}
ret {PRIVATE} %p
}}"""
        code = f"%there = call {PRIVATE} @TABLE.element(i32 %a)\n%here = getelementptr i32, {PRIVATE} @TABLE, i32 %b\n{use}"
        code, definitions = (text.replace("TABLE", f"{way}{number}") for text in (code, definitions))
        yield Case(code, word, (index, index), definitions)


def effects(rng: random.Random) -> Iterator[Case]:
    yield from itertools.chain(boolean_vectors(rng), traps(rng), private_constants(rng))


KINDS = {
    kind.__name__: kind
    for kind in (integers, vectors, integer_intrinsics, float_intrinsics, vector_intrinsics, memory, effects)
}
