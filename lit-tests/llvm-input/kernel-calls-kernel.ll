; Older clang calls a kernel with the kernel's convention, which LLVM 22's verifier refuses.
; RUN: llvm-spirv %s -o %t.spv && spirv-dis %t.spv | FileCheck %s
; RUN: llvm-as-14 %s -o %t.bc
; RUN: llvm-spirv %t.bc -o %t.spv && spirv-dis %t.spv | FileCheck %s

; CHECK-DAG: OpEntryPoint Kernel {{.*}} "inner"
; CHECK-DAG: OpEntryPoint Kernel {{.*}} "outer"
; CHECK: OpFunctionCall

target triple = "spir64-unknown-unknown"

define spir_kernel void @inner() {
  ret void
}

define spir_kernel void @outer() {
  call spir_kernel void @inner()
  ret void
}
