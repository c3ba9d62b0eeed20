"""Turn a table of PTX instructions into one kernel, and check what it gave.

  ptx_table.py write TABLE MODULE DATA
  ptx_table.py check TABLE DATA

A row of the table is `> CODE : INPUTS = OUTPUTS; INPUTS = OUTPUTS; ...`, and goes on in lines that start with `>  `.
CODE is a mnemonic, the text of an `asm`, or a declaration such as `float @llvm.nvvm.floor.f(float)`. A value is bits
in hexadecimal, whose digits give its width. `&` before an input passes its address. `~` before an output allows four
units in the last place, and `nan32` and `nan64` are any NaN. Work-item N computes the Nth case of every row.
"""

import re
import sys
from pathlib import Path
from typing import NamedTuple

ITEMS = 128
SLOT = 16  # Bytes for each value.
CONSTRAINTS = {8: "h", 16: "h", 32: "r", 64: "l"}


class Row(NamedTuple):
    code: str
    cases: list[tuple[list[str], list[str]]]


def read_rows(table: Path) -> list[Row]:
    rows = []
    for line in re.findall(r"^> (.*)", table.read_text().replace("\n>  ", " "), re.MULTILINE):
        code, cases = line.split(" : ")
        sides = (case.split("=") for case in cases.split(";"))
        rows.append(Row(code.strip(), [(inputs.split(), outputs.split()) for inputs, outputs in sides]))
    return rows


def width(value: str) -> int:
    return int(value[3:]) if value.startswith("nan") else 4 * len(value.lstrip("~&"))


def call(row: Row, first: int, declarations: set[str]) -> list[str]:
    """The instructions of a row, whose values lie in the slots from `first` on."""
    inputs, outputs = row.cases[0]
    slots = range(first, first + len(inputs) + len(outputs))
    lines = [f"%p{slot} = getelementptr i8, ptr %record, i64 {SLOT * slot}" for slot in slots]
    types = ["ptr" if value.startswith("&") else f"i{width(value)}" for value in inputs]
    results = [f"i{width(value)}" for value in outputs]
    if declared := re.fullmatch(r"(.*) (@.*)\((.*)\)", row.code):
        declarations.add(f"declare {row.code}")
        results, callee, types = [declared[1]], declared[2], declared[3].split(", ")
    else:
        operands = ", ".join(f"${number}" for number in range(len(slots)))
        text = row.code if "$" in row.code else f"{row.code} {operands};"
        constraints = [f"={CONSTRAINTS[width(value)]}" for value in outputs]
        constraints += ["l" if value.startswith("&") else CONSTRAINTS[width(value)] for value in inputs]
        callee = f'asm "{text}", "{",".join(constraints)}"'
    lines += [f"%v{slot} = load {ty}, ptr %p{slot}" for slot, ty in zip(slots, types) if ty != "ptr"]
    arguments = ", ".join(f"ptr %p{slot}" if ty == "ptr" else f"{ty} %v{slot}" for slot, ty in zip(slots, types))
    result = results[0] if len(results) == 1 else f"{{{', '.join(results)}}}"
    lines.append(f"%r{first} = call {result} {callee}({arguments})")
    for index, (slot, ty) in enumerate(zip(slots[len(inputs) :], results)):
        if len(results) > 1:
            lines.append(f"%r{slot}.{index} = extractvalue {result} %r{first}, {index}")
        lines.append(f"store {ty} %r{f'{slot}.{index}' if len(results) > 1 else first}, ptr %p{slot}")
    return lines


def write(rows: list[Row], module: Path, data: Path) -> None:
    lines: list[str] = []
    declarations: set[str] = set()
    slots = 0
    for row in rows:
        assert len(row.cases) <= ITEMS
        lines += call(row, slots, declarations)
        slots += sum(map(len, row.cases[0]))
    start = [
        'target triple = "nvptx64-nvidia-cuda"',
        "define ptx_kernel void @table(ptr %data) {",
        "%item = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()",
        f"%record = getelementptr [{SLOT * slots} x i8], ptr %data, i32 %item",
    ]
    module.write_text("\n".join([*start, *lines, "ret void", "}", *sorted(declarations)]))
    cases = (row.cases[item % len(row.cases)] for item in range(ITEMS) for row in rows)
    values = (value for inputs, outputs in cases for value in [*inputs, *["5a" * SLOT] * len(outputs)])
    data.write_bytes(b"".join(int(value.lstrip("&"), 16).to_bytes(SLOT, "little") for value in values))


def agrees(expected: str, bits: int) -> bool:
    if expected.startswith("nan"):
        return bits % 2 ** (width(expected) - 1) > {32: 0x7F8 << 20, 64: 0x7FF << 52}[width(expected)]
    return abs(int(expected.lstrip("~"), 16) - bits) <= 4 * expected.startswith("~")


def check(rows: list[Row], data: bytes) -> None:
    faults, place = [], 0
    for item in range(ITEMS):
        for row in rows:
            inputs, outputs = row.cases[item % len(row.cases)]
            place += SLOT * len(inputs)
            for expected in outputs:
                bits = int.from_bytes(data[place : place + width(expected) // 8], "little")
                if item < len(row.cases) and not agrees(expected, bits):
                    faults.append(f"{row.code} of {' '.join(inputs)} is {bits:x}, not {expected}")
                place += SLOT
    assert rows and place == len(data)
    if faults:
        sys.exit("\n".join(faults))


if __name__ == "__main__":
    action, table, *files = sys.argv[1:]
    if action == "write":
        write(read_rows(Path(table)), *map(Path, files))
    else:
        check(read_rows(Path(table)), Path(files[0]).read_bytes())
