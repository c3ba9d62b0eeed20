; The base type of an untyped access chain may not be a pointer, so the step is an integer of the same size.

; RUN: llvm-spirv %s --spirv-ext=+SPV_KHR_untyped_pointers -o %t.spv
; RUN: llvm-spirv -r %t.spv -o - | llvm-dis | FileCheck %s
; CHECK: getelementptr inbounds i64, ptr addrspace(1) %in, i64 1

target triple = "spir64-unknown-unknown"

define spir_kernel void @test(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %slot = getelementptr inbounds ptr addrspace(1), ptr addrspace(1) %in, i64 1
  store ptr addrspace(1) %out, ptr addrspace(1) %slot
  ret void
}
