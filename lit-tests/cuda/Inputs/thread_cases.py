"""Print a table for ptx_table.py of the instructions that concern other threads, with a case for each thread.

The expected values follow the "Semantics" and "Description" of each instruction in the PTX specification.
"""

from functools import reduce
from operator import add, and_, or_, xor

from ptx_table import ITEMS

ALL = 2**32 - 1


def row(code, case):
    """`case` gives a thread's inputs and outputs."""
    sides = ([" ".join(f"{value & ALL:08x}" for value in side) for side in case(thread)] for thread in range(ITEMS))
    print(f"> {code} : " + "; ".join(" = ".join(pair) for pair in sides))


def shuffle(mode, thread):
    # Each warp has its own operands: a whole warp, segments of 8, a clamp, and bits that do not count.
    clamp = 0 if mode == "up" else 31
    b, c = [(1, clamp), (9 if mode in ("idx", "bfly") else 3, 0x1800 | clamp), (20, 12), (~0, 0xFFFFE0E0 | clamp)][thread // 32]
    lane, offset, segment = thread % 32, b & 31, c >> 8 & 31
    bound = lane & segment | c & 31 & ~segment
    source = {"up": lane - offset, "down": lane + offset, "bfly": lane ^ offset, "idx": lane & segment | offset & ~segment}[mode]
    valid = source >= bound if mode == "up" else source <= bound
    return [~thread, b, c], [~(thread - lane + source if valid else thread), valid]


def mask(thread):
    """The halves of the warp, its odd and even lanes, all of them, or each by itself."""
    return [0xFFFF << (thread & 16), 0x55555555 << thread % 2, ALL, 1 << thread % 32][thread // 32]


def members(thread):
    return [other for other in range(ITEMS) if other // 32 == thread // 32 and mask(thread) >> other % 32 & 1]


def lanes(threads):
    return sum(1 << thread % 32 for thread in threads)


def holds(thread):
    return thread < 16 or thread in (63, 64, 127)


def votes(thread):
    ayes, everyone = list(filter(holds, members(thread))), members(thread)
    outcome = [ayes == everyone, ayes != [], ayes in ([], everyone), lanes(everyone) ^ lanes(ayes)]
    return [holds(thread), mask(thread)], outcome


def matches(thread):
    equals = [other for other in members(thread) if holds(other) == holds(thread)]
    agree = equals == members(thread)
    return [holds(thread), mask(thread)], [lanes(equals), lanes(equals) * agree, agree]


def number(thread):
    return [2**31 - 1, -(2**31), -1, 0, thread][thread % 5]


def reductions(thread):
    signed = [number(other) for other in members(thread)]
    unsigned = [value & ALL for value in signed]
    folded = [reduce(operation, signed) for operation in (add, and_, or_, xor)]
    return [number(thread), mask(thread)], [*folded, min(signed), max(signed), min(unsigned), max(unsigned)]


def registers(thread):
    own = 1 << thread % 32
    return [], [thread % 32, own, own - 1, 2 * own - 1, -2 * own, -own, 32]


for mode in ("up", "down", "bfly", "idx"):
    code = f"{{ .reg .pred p; shfl.sync.{mode}.b32 $0|p, $2, $3, $4, -1; selp.u32 $1, 1, 0, p; }}"
    row(code, lambda thread: shuffle(mode, thread))
row("shfl.bfly.b32 $0, $1, 31, 31;", lambda thread: ([thread], [thread ^ 31]))

ballots = "".join(f"vote.sync.{mode}.pred q, p, $5; selp.u32 ${n}, 1, 0, q; " for n, mode in enumerate(["all", "any", "uni"]))
row(f"{{ .reg .pred p, q; setp.ne.u32 p, $4, 0; {ballots}vote.sync.ballot.b32 $3, !p, $5; }}", votes)
row(
    "{ .reg .pred p; setp.ne.u32 p, $2, 0; vote.ballot.b32 $1, p; mov.b32 $0, 0; @p activemask.b32 $0; }",
    lambda thread: ([thread % 2], [0xAAAAAAAA * (thread % 2), 0xAAAAAAAA]),
)

# The numbers differ in their high words alone.
code = "mov.b64 a, {7, $3}; match.any.sync.b64 $0, a, $4; match.all.sync.b32 $1|p, $3, $4; selp.u32 $2, 1, 0, p;"
row(f"{{ .reg .pred p; .reg .b64 a; {code} }}", matches)
operations = ["add.s32", "and.b32", "or.b32", "xor.b32", "min.s32", "max.s32", "min.u32", "max.u32"]
row(" ".join(f"redux.sync.{operation} ${n}, $8, $9;" for n, operation in enumerate(operations)), reductions)

names = ["%laneid", *(f"%lanemask_{relation}" for relation in ("eq", "lt", "le", "gt", "ge")), "WARP_SZ"]
row(" ".join(f"mov.u32 ${n}, {name};" for n, name in enumerate(names)), registers)
