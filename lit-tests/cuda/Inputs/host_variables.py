"""The host's side of host-variables.cu."""

import ctypes
import sys
from pathlib import Path

import numpy as np
import pyopencl as cl
import pyopencl.array

context = cl.Context(cl.get_platforms()[0].get_devices()[:1])
queue = cl.CommandQueue(context)
path = Path(sys.argv[1])
program = cl.Program(context, path.read_text() if path.suffix == ".cl" else path.read_bytes()).build("-cl-std=CL3.0")
kernels = {kernel.function_name: kernel for kernel in program.all_kernels()}


def copy(name: str, values: list[int], offset: int) -> list[int]:
    buffer = cl.array.to_device(queue, np.array(values, np.int32))
    kernels[name](queue, (1,), (1,), buffer.data, np.uint64(offset), np.uint64(buffer.nbytes))
    return list(map(int, buffer.get()))


def weigh() -> None:
    kernels["weigh"](queue, (1,), (1,))
    print("total", copy("__copy_from_total", [0], 0))


copy("__copy_to_weights", [10, 20, 30], 4)
copy("__copy_to_weights", [9, 9], 12)
ctypes.CDLL(None).fflush(None)
weigh()
print("primes", copy("__copy_from_primes", [0, 0], 8))
if "__copy_to_primes" in kernels:
    copy("__copy_to_primes", [1, 1, 1, 1], 0)
    weigh()
