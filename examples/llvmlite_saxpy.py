"""Build y = a * x + y with llvmlite, translate it to SPIR-V, and run it on an OpenCL device."""

import llvm_spirv_rs
import numpy
import pyopencl as cl
import pyopencl.array
from llvmlite import ir

f32, i32, i64 = ir.FloatType(), ir.IntType(32), ir.IntType(64)
buffer = ir.PointerType(f32, addrspace=1)
module = ir.Module()
module.triple = "spir64-unknown-unknown"
get_global_id = ir.Function(module, ir.FunctionType(i64, [i32]), "_Z13get_global_idj")
saxpy = ir.Function(module, ir.FunctionType(ir.VoidType(), [f32, buffer, buffer]), "saxpy")
get_global_id.calling_convention, saxpy.calling_convention = "spir_func", "spir_kernel"

builder = ir.IRBuilder(saxpy.append_basic_block())
index = builder.call(get_global_id, [i32(0)])
a, x, y = saxpy.args[0], builder.gep(saxpy.args[1], [index]), builder.gep(saxpy.args[2], [index])
builder.store(builder.fadd(builder.fmul(a, builder.load(x)), builder.load(y)), y)
builder.ret_void()

spirv = llvm_spirv_rs.from_llvm(str(module), spirv_max_version="1.2")

context = cl.create_some_context(interactive=False)
queue = cl.CommandQueue(context)
xs, ys = (cl.array.to_device(queue, numpy.array(it, numpy.float32)) for it in ([1, 2, 3, 4], [10, 20, 30, 40]))
cl.Program(context, spirv).build().saxpy(queue, xs.shape, None, numpy.float32(2), xs.data, ys.data)
print(ys.get().tolist())
