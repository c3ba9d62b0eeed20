"""Launch any kernel of a SPIR-V module on the first OpenCL device, knowing only what the JSON report says of it.

    python launch.py MODULE.spv KERNEL GLOBAL_SIZE[/GROUP_SIZE] NAME=VALUE,... ...

An argument goes by its name or its position. Local memory takes a number of bytes. Buffers that the kernel may
write are printed afterwards.
"""

import json
import subprocess
import sys
from pathlib import Path
from typing import Any

import numpy
import pyopencl as cl
import pyopencl.array

SCALARS = {"i8": "i1", "i16": "i2", "i32": "i4", "i64": "i8", "half": "f2", "float": "f4", "double": "f8"}


def set_up(queue: cl.CommandQueue, argument: dict[str, Any], text: str) -> Any:
    if argument["kind"] == "local":
        return cl.LocalMemory(int(text))
    # The element of `<4 x float>` is its last word.
    element = SCALARS.get((argument["type"] or "").rstrip(">]").split(" ")[-1])
    if element is None or argument["kind"] not in ("value", "buffer"):
        sys.exit(f"this script passes only numbers, not a {argument['kind']} of type {argument['type']}")
    numbers = numpy.array(text.split(","), dtype=element)
    if argument["kind"] == "buffer":
        return cl.array.to_device(queue, numbers)
    return numbers.tobytes().ljust(argument["size"], b"\0")


def main(module: str, name: str, sizes: str, *settings: str) -> None:
    report = json.loads(subprocess.check_output(["llvm-spirv-rs", "--spirv-print-report", "--json", module]))
    if report["imports"]:
        sys.exit(f"link the module first: it lacks {', '.join(report['imports'])}")
    kernel = {each["name"]: each for each in report["kernels"]}[name]

    context = cl.Context(cl.get_platforms()[0].get_devices()[:1])
    queue = cl.CommandQueue(context)
    given = dict(setting.split("=") for setting in settings)
    labels = [it["name"] if it["name"] in given else str(index) for index, it in enumerate(kernel["arguments"])]
    values = [set_up(queue, it, given[label]) for it, label in zip(kernel["arguments"], labels, strict=True)]

    items, *group = (int(size) for size in sizes.split("/"))
    group_size = kernel["work_group_size"] or ([*group, 1, 1] if group else None)
    program = cl.Program(context, Path(module).read_bytes()).build()
    passed = [value.data if isinstance(value, cl.array.Array) else value for value in values]
    cl.Kernel(program, name)(queue, (items, 1, 1), group_size, *passed)

    for argument, label, value in zip(kernel["arguments"], labels, values, strict=True):
        if argument["kind"] == "buffer" and argument["access"] != "read_only":
            print(f"{label} =", *value.get().tolist())


if __name__ == "__main__":
    main(*sys.argv[1:])
