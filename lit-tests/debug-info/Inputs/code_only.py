"""Prints the functions of a disassembled module without debug instructions, numbering ids by first appearance."""

import re
import sys

DEBUG = re.compile(r"OpLine|OpNoLine|OpExtInst \S+ \S+ Debug")

lines = [line.strip() for line in sys.stdin if not DEBUG.search(line)]
start = next(index for index, line in enumerate(lines) if " OpFunction " in line)
numbers: dict[str, int] = {}
print(re.sub(r"%\d+\b", lambda found: f"%{numbers.setdefault(found[0], len(numbers))}", "\n".join(lines[start:])))
