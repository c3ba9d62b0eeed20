"""Write an OpenCL C file that calls the functions which a preprocessed opencl-c.h declares.

Usage: call_every_builtin.py HEADER [STEP]. Every name is called; of its overloads, the first and
every STEP-th after it.
"""

import collections
import re
import sys
from pathlib import Path

# SPIR-V has no instructions for the first two families, and spirv-val rejects the types of the third.
LEFT_OUT = ("amd_", "arm_", "intel_sub_group_avc_")


def declarations(header: str) -> dict[str, list[tuple[str, list[str]]]]:
    """The result type and the parameters of each overload, by name."""
    overloads = collections.defaultdict(list)
    for statement in header.split(";"):
        # OpenCL allows a level of detail on a write, but spirv-val does not.
        writes_level = "write_image" in statement and re.search(r"int\d?[^,]*, *int\b[^,]*,", statement)
        if "overloadable" not in statement or "deprecated" in statement or writes_level:
            continue
        statement = re.sub(r"__attribute__\(\(\w+\)\)|^#.*$", "", statement, flags=re.MULTILINE)
        found = re.fullmatch(r"\s*(.+?)\s+(\w+)\s*\((.*)\)\s*", statement, flags=re.DOTALL)
        if found and not found[2].startswith(LEFT_OUT):
            overloads[found[2]].append((found[1], [each for each in found[3].split(",") if each.strip() not in ("", "void")]))
    return overloads


def parameter_type(parameter: str) -> str:
    """A parameter without its name, if it has one."""
    *leading, last = re.sub(r"\[\d\]", " private *", parameter).replace("*", " * ").split()
    is_type = re.fullmatch(r"\*|u?(char|short|int|long)\d*|(half|float|double)\d*|\w+_t|memory_(order|scope)|cl_\w+", last)
    return " ".join([*leading, last] if is_type or not leading else leading)


def caller(number: int, name: str, result: str, parameters: list[str]) -> str:
    declared = [f"{parameter_type(each)} a{index}" for index, each in enumerate(parameters)]
    arguments = [f"a{index}" for index in range(len(parameters))]
    if "clustered" in name:
        arguments[-1] = "4u"
    return f"{result} call{number}({', '.join(declared) or 'void'}) {{ return {name}({', '.join(arguments)}); }}"


def main() -> None:
    step = int(sys.argv[2]) if len(sys.argv) > 2 else 1
    calls = [
        (name, *overload)
        for name, overloads in declarations(Path(sys.argv[1]).read_text()).items()
        for index, overload in enumerate(overloads)
        if index % step == 0
    ]
    print("#pragma OPENCL EXTENSION cl_khr_fp16 : enable")
    print("\n".join(caller(number, *call) for number, call in enumerate(calls)))


main()
