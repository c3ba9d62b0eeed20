"""Run the kernel of prisms.cpp, given as SPIR-V or as OpenCL C, on the first OpenCL device."""

import sys
from pathlib import Path

import numpy
import pyopencl as cl
import pyopencl.array

context = cl.Context(cl.get_platforms()[0].get_devices()[:1])
queue = cl.CommandQueue(context)
path = Path(sys.argv[1])
program = cl.Program(context, path.read_text() if path.suffix == ".cl" else path.read_bytes()).build("-cl-std=CL3.0")

sizes = cl.array.to_device(queue, numpy.array([2, 3, 4, 5], numpy.int32))
volumes = cl.array.empty_like(sizes)
program.prisms(queue, sizes.shape, None, sizes.data, volumes.data)
print(volumes.get().tolist())
