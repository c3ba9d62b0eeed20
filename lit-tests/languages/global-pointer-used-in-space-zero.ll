; A front end that takes address space 0 as flat indexes and loads a global buffer through it.
; RUN: llvm-spirv %s -o %t.spv
; RUN: %if opencl %{ %run %t.spv test u32:1,41 u32:7 | FileCheck %s %}
; CHECK: arg1: 41{{$}}

target triple = "spir64-unknown-unknown"

define spir_kernel void @test(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %in.0 = getelementptr i32, ptr addrspace(1) %in, i64 0
  %i = load i32, ptr addrspace(1) %in.0, align 4
  %flat = addrspacecast ptr addrspace(1) %in to ptr
  %p = getelementptr i32, ptr %flat, i32 %i
  %x = load i32, ptr %p, align 4
  %out.0 = getelementptr i32, ptr addrspace(1) %out, i64 0
  store i32 %x, ptr addrspace(1) %out.0, align 4
  ret void
}
