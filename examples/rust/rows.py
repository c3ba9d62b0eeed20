"""Run the kernel of rows.rs, given as SPIR-V or as OpenCL C, on the first OpenCL device."""

import sys
from pathlib import Path

import numpy
import pyopencl as cl
import pyopencl.array

context = cl.Context(cl.get_platforms()[0].get_devices()[:1])
queue = cl.CommandQueue(context)
path = Path(sys.argv[1])
program = cl.Program(context, path.read_text() if path.suffix == ".cl" else path.read_bytes()).build("-cl-std=CL3.0")

rows = 4
table = cl.array.to_device(queue, numpy.arange(rows * 4, dtype=numpy.int32))
# The sum, the largest, a column that does not exist, and one that does.
requests = cl.array.to_device(queue, numpy.array([-1, -2, 9, 2], numpy.int32))
results = cl.array.to_device(queue, numpy.full(rows, -1, numpy.int32))
program.summarise(queue, (rows,), (rows,), table.data, requests.data, results.data, numpy.uint32(rows))
print(results.get().tolist())
