"""Run one kernel on the first OpenCL device, then print each buffer as `argN: VALUES`.

Each argument is one of these, where TYPE is i8 to i64, u8 to u64, f16, f32 or f64:
  TYPE:1,2,3   a buffer with these values
  TYPE[4]      a buffer of four zeros
  TYPE=5       a scalar
  local[64]    64 bytes of local memory
"""

import argparse
import ctypes
import os
import re
import warnings
from pathlib import Path
from typing import Any

import numpy
import pyopencl as cl

KINDS = {"i": "int", "u": "uint", "f": "float"}


def array_of(argument: str) -> Any:
    kind, bits, form, rest = re.split(r"^([iuf])(\d+)([:=\[])", argument)[1:]
    dtype = numpy.dtype(KINDS[kind] + bits)
    if form == "[":
        return numpy.zeros(int(rest.rstrip("]")), dtype)
    if kind == "f":
        return numpy.array([float(value) for value in rest.split(",")], dtype)
    return numpy.array([int(value, 0) % 2 ** int(bits) for value in rest.split(",")], f"uint{bits}").view(dtype)


def build(context: cl.Context, path: Path, spec_constants: list[str]) -> cl.Program:
    if path.suffix == ".cl":
        return cl.Program(context, path.read_text()).build("-cl-std=CL3.0")
    program = cl.Program(context, path.read_bytes())
    for setting in spec_constants:
        number, value = setting.split(":", 1)
        # The public wrapper does not pass this method on.
        program._get_prg().set_specialization_constant(int(number), array_of(value).tobytes())
    return program.build()


def sizes(text: str) -> tuple[int, ...]:
    return tuple(int(size) for size in text.split(","))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("module", type=Path, help="SPIR-V, or OpenCL C if it ends in .cl")
    parser.add_argument("kernel")
    parser.add_argument("arguments", nargs="*")
    parser.add_argument("--items", type=sizes, default=(1,), metavar="X,Y,Z", help="the global size")
    parser.add_argument("--group", type=sizes, metavar="X,Y,Z", help="the work-group size")
    parser.add_argument("--spec-const", action="append", default=[], metavar="ID:TYPE=VALUE")
    parser.add_argument("--hex", action="store_true", help="print the bits of each value")
    args = parser.parse_intermixed_args()

    os.environ["PYOPENCL_NO_CACHE"] = "1"
    warnings.simplefilter("ignore", cl.CompilerWarning)
    context = cl.Context(cl.get_platforms()[0].get_devices()[:1])
    queue = cl.CommandQueue(context)
    kernel = cl.Kernel(build(context, args.module, args.spec_const), args.kernel)

    buffers = []
    for index, argument in enumerate(args.arguments):
        if argument.startswith("local["):
            kernel.set_arg(index, cl.LocalMemory(int(argument[len("local[") : -1])))
        elif "=" in argument:
            kernel.set_arg(index, array_of(argument).tobytes())
        else:
            array = array_of(argument)
            buffer = cl.Buffer(context, cl.mem_flags.COPY_HOST_PTR, hostbuf=array)
            kernel.set_arg(index, buffer)
            buffers.append((index, array, buffer))
    cl.enqueue_nd_range_kernel(queue, kernel, args.items, args.group).wait()
    ctypes.CDLL(None).fflush(None)  # What the kernel printed comes first.
    for index, array, buffer in buffers:
        cl.enqueue_copy(queue, array, buffer)
        print(f"arg{index}:", *(map(hex, array.view(f"uint{8 * array.itemsize}")) if args.hex else array))


if __name__ == "__main__":
    main()
