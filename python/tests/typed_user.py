"""For mypy --strict, which must see the installed wheel's types: it reports an `ignore` that is not needed."""

import llvm_spirv_rs

spirv: bytes = llvm_spirv_rs.from_llvm("", spirv_ext=["+all"], strip_debug=True)
text: str = llvm_spirv_rs.link({"module": spirv}, "opencl-c")
size: int = llvm_spirv_rs.report(spirv)["kernels"][0]["arguments"][0]["size"]
not_bytes: bytes = llvm_spirv_rs.from_spirv(spirv, "llvm-text")  # type: ignore[assignment]
llvm_spirv_rs.from_llvm("", "ptx")  # type: ignore[call-overload]
