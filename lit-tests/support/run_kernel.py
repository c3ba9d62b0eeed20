"""Run one kernel on the first OpenCL device, then print each buffer as `argN: VALUES`.

Each argument is one of these, where TYPE is i8 to i64, u8 to u64, f16, f32 or f64:
  TYPE:1,2,3   a buffer with these values
  TYPE[4]      a buffer of four zeros
  TYPE=5       a scalar
  local[64]    64 bytes of local memory
  image2x3/B   a two-dimensional RGBA image of that width and height, with the contents of the buffer B
  pipe[8]      a pipe for eight packets of four bytes. Every `pipe` argument is the same one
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


def image_of(context: cl.Context, argument: str) -> tuple[Any, cl.Image]:
    shape, contents = argument.removeprefix("image").split("/")
    array = array_of(contents)
    kinds = {"f": "FLOAT", "i": f"SIGNED_INT{8 * array.itemsize}", "u": f"UNSIGNED_INT{8 * array.itemsize}"}
    texels = cl.ImageFormat(cl.channel_order.RGBA, getattr(cl.channel_type, kinds[array.dtype.kind]))
    return array, cl.create_image(context, cl.mem_flags.COPY_HOST_PTR, texels, sizes(shape.replace("x", ",")), hostbuf=array)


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
    parser.add_argument("--device-queue", action="store_true", help="give the device a default queue")
    args = parser.parse_intermixed_args()

    os.environ["PYOPENCL_NO_CACHE"] = "1"
    warnings.simplefilter("ignore", cl.CompilerWarning)
    context = cl.Context(cl.get_platforms()[0].get_devices()[:1])
    queue = cl.CommandQueue(context)
    on_device = cl.command_queue_properties
    flags = on_device.ON_DEVICE | on_device.ON_DEVICE_DEFAULT | on_device.OUT_OF_ORDER_EXEC_MODE_ENABLE
    _device_queue = cl.CommandQueue(context, properties=flags) if args.device_queue else None
    kernel = cl.Kernel(build(context, args.module, args.spec_const), args.kernel)

    buffers, pipe = [], None
    for index, argument in enumerate(args.arguments):
        if argument.startswith("local["):
            kernel.set_arg(index, cl.LocalMemory(int(argument[len("local[") : -1])))
        elif argument.startswith("pipe["):
            pipe = pipe or cl.Pipe(context, cl.mem_flags.READ_WRITE, 4, int(argument[len("pipe[") : -1]), ())
            kernel.set_arg(index, pipe)
        elif argument.startswith("image"):
            array, image = image_of(context, argument)
            kernel.set_arg(index, image)
            buffers.append((index, array, image))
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
        part = {"origin": (0, 0), "region": buffer.shape} if isinstance(buffer, cl.Image) else {}
        cl.enqueue_copy(queue, array, buffer, **part)
        print(f"arg{index}:", *(map(hex, array.view(f"uint{8 * array.itemsize}")) if args.hex else array))


if __name__ == "__main__":
    main()
