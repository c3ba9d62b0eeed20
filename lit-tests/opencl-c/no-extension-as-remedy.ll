; An extension is the remedy for SPIR-V, and none for OpenCL C.
; RUN: expect-status 13 llvm-spirv-rs %s -o %t.spv | FileCheck %s --check-prefixes=CHECK,SPIRV
; RUN: expect-status 13 llvm-spirv-rs %s --emit=opencl-c -o %t.cl | FileCheck %s --implicit-check-not=spirv-ext

; CHECK: may come from outside the module
; SPIRV: help: pass --spirv-ext=+SPV_INTEL_function_pointers
target triple = "spir64"

@handler = external addrspace(1) global ptr

define spir_kernel void @dispatch() {
  %target = load ptr, ptr addrspace(1) @handler
  call spir_func void %target()
  ret void
}
