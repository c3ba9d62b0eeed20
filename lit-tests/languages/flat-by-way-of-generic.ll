; A global pointer reaches address space 0 in two casts, each of which OpenCL has. It must not become private.
; RUN: llvm-spirv %s -o %t.spv
; RUN: llvm-spirv -to-text %t.spv -o - | FileCheck %s --implicit-check-not=GenericCastToPtr
; CHECK: Store

target triple = "spir64-unknown-unknown"

define spir_kernel void @test(ptr addrspace(1) %out) {
  %generic = addrspacecast ptr addrspace(1) %out to ptr addrspace(4)
  %flat = addrspacecast ptr addrspace(4) %generic to ptr
  store i32 1, ptr %flat
  ret void
}
