"""Run one kernel on the first OpenCL device, then print each buffer as `argN: VALUES`.

A SPIR-V module is run as OpenCL C too, which must print the same: the source for the LLVM IR that `llvm-spirv` made it
from, or else that for the module itself.

Each argument is one of these, where TYPE is i8 to i64, u8 to u64, f16, f32 or f64:
  TYPE:1,2,3   a buffer with these values
  TYPE[4]      a buffer of four zeros
  file:PATH    a buffer with the bytes of a file, which is written to PATH.out instead of printed
  TYPE=5       a scalar
  local[64]    64 bytes of local memory
  image2x3/B   a two-dimensional RGBA image of that width and height, with the contents of the buffer B
  pipe[8]      a pipe for eight packets of four bytes. Every `pipe` argument is the same one
"""

import argparse
import ctypes
import os
import re
import subprocess
import sys
import tempfile
import warnings
from pathlib import Path
from typing import Any

import numpy
import pyopencl as cl
from opencl_c_cache import recall

KINDS = {"i": "int", "u": "uint", "f": "float"}


def array_of(argument: str) -> Any:
    if argument.startswith("file:"):
        return numpy.fromfile(argument.removeprefix("file:"), numpy.uint8)
    kind, bits, form, rest = re.split(r"^([iuf])(\d+)([:=\[])", argument)[1:]
    dtype = numpy.dtype(KINDS[kind] + bits)
    if form == "[":
        return numpy.zeros(int(rest.rstrip("]")), dtype)
    if kind == "f":
        return numpy.array([float(value) for value in rest.split(",")], dtype)
    return numpy.array([int(value, 0) % 2 ** int(bits) for value in rest.split(",")], f"uint{bits}").view(dtype)


def opencl_c_of(module: bytes) -> bytes:
    command = ["llvm-spirv-rs", "-r", "--emit=opencl-c"]
    source = recall(module) or subprocess.run(command, input=module, stdout=subprocess.PIPE, check=False).stdout
    return source or sys.exit("the module has no OpenCL C: pass --spirv-only if that is right")


def build_source(context: cl.Context, source: bytes, options: str) -> cl.Program:
    return cl.Program(context, source.decode()).build(f"-cl-std=CL3.0 {options}")


def build_spirv(context: cl.Context, module: bytes, spec_constants: list[str], options: str) -> cl.Program:
    program = cl.Program(context, module)
    for setting in spec_constants:
        number, value = setting.split(":", 1)
        # The public wrapper does not pass this method on.
        program._get_prg().set_specialization_constant(int(number), array_of(value).tobytes())
    return program.build(options)


def image_of(context: cl.Context, argument: str) -> tuple[Any, cl.Image]:
    shape, contents = argument.removeprefix("image").split("/")
    array = array_of(contents)
    kinds = {"f": "FLOAT", "i": f"SIGNED_INT{8 * array.itemsize}", "u": f"UNSIGNED_INT{8 * array.itemsize}"}
    texels = cl.ImageFormat(cl.channel_order.RGBA, getattr(cl.channel_type, kinds[array.dtype.kind]))
    return array, cl.create_image(context, cl.mem_flags.COPY_HOST_PTR, texels, sizes(shape.replace("x", ",")), hostbuf=array)


def sizes(text: str) -> tuple[int, ...]:
    return tuple(int(size) for size in text.split(","))


def launch(queue: cl.CommandQueue, program: cl.Program, args: argparse.Namespace) -> None:
    context, kernel = queue.context, cl.Kernel(program, args.kernel)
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
        elif re.match(r"\w+=", argument):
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
        if args.arguments[index].startswith("file:"):
            array.tofile(args.arguments[index].removeprefix("file:") + ".out")
            continue
        print(f"arg{index}:", *(map(hex, array.view(f"uint{8 * array.itemsize}")) if args.hex else array))


def output_of(queue: cl.CommandQueue, program: cl.Program, args: argparse.Namespace) -> str:
    """What a launch prints, from the kernel's `printf` too."""
    with tempfile.TemporaryFile("w+") as printed:
        original = os.dup(sys.stdout.fileno())
        os.dup2(printed.fileno(), sys.stdout.fileno())
        launch(queue, program, args)
        sys.stdout.flush()
        os.dup2(original, sys.stdout.fileno())
        printed.seek(0)
        return printed.read()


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
    parser.add_argument("--spirv-only", action="store_true", help="do not run the module as OpenCL C too")
    parser.add_argument("--unoptimised", action="store_true", help="spend less time on building a large module")
    args = parser.parse_intermixed_args()

    os.environ["PYOPENCL_NO_CACHE"] = "1"
    warnings.simplefilter("ignore", cl.CompilerWarning)
    context = cl.Context(cl.get_platforms()[0].get_devices()[:1])
    queue = cl.CommandQueue(context)
    on_device = cl.command_queue_properties
    flags = on_device.ON_DEVICE | on_device.ON_DEVICE_DEFAULT | on_device.OUT_OF_ORDER_EXEC_MODE_ENABLE
    _device_queue = cl.CommandQueue(context, properties=flags) if args.device_queue else None

    module, options = args.module.read_bytes(), "-cl-opt-disable" if args.unoptimised else ""
    if args.module.suffix == ".cl":
        return launch(queue, build_source(context, module, options), args)
    printed = output_of(queue, build_spirv(context, module, args.spec_const, options), args)
    print(printed, end="", flush=True)
    # Source has no specialisation constants.
    if not args.spirv_only and not args.spec_const:
        from_source = output_of(queue, build_source(context, opencl_c_of(module), options), args)
        if from_source != printed:
            sys.exit(f"as SPIR-V the kernel gives\n{printed}but as OpenCL C\n{from_source}")


if __name__ == "__main__":
    main()
