"""beside_llvmlite.py MODULE...: imports these first. Each LLVM reads what the other wrote, and llvmlite runs it."""

import ctypes
import importlib
import sys

for name in sys.argv[1:]:
    importlib.import_module(name)
llvm, llvm_spirv_rs = sys.modules["llvmlite.binding"], sys.modules["llvm_spirv_rs"]

SOURCE = 'target triple = "spir64"\ndefine i32 @triple(i32 %x) { %y = mul i32 %x, 3 ret i32 %y }'
llvm.initialize_native_target()
llvm.initialize_native_asmprinter()
theirs = llvm.parse_assembly(SOURCE)
for module in str(theirs), theirs.as_bitcode():
    back = llvm.parse_bitcode(llvm_spirv_rs.from_spirv(llvm_spirv_rs.from_llvm(module)))
    back.verify()
    native = llvm.parse_assembly(str(back.get_function("triple")).replace("spir_func", "").replace("#0", ""))
    engine = llvm.create_mcjit_compiler(native, llvm.Target.from_default_triple().create_target_machine())
    assert ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_int)(engine.get_function_address("triple"))(14) == 42
