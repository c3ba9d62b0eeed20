"""Run the kernel of block_sums.cu, given as SPIR-V or as OpenCL C, on the first OpenCL device."""

import sys
from pathlib import Path

import numpy
import pyopencl as cl
import pyopencl.array

context = cl.Context(cl.get_platforms()[0].get_devices()[:1])
queue = cl.CommandQueue(context)
path = Path(sys.argv[1])
program = cl.Program(context, path.read_text() if path.suffix == ".cl" else path.read_bytes()).build("-cl-std=CL3.0")

values = cl.array.to_device(queue, numpy.arange(8, dtype=numpy.float32) ** 2)
sums = cl.array.empty(queue, 2, numpy.float32)
blocks, threads = 2, 4
program.block_sums(queue, (blocks * threads,), (threads,), values.data, sums.data)
print(sums.get().round(3).tolist())
