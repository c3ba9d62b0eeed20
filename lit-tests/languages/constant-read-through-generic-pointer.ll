; A table in the constant space is read through a generic pointer.
; RUN: llvm-spirv %s -o %t.spv
; RUN: %if opencl %{ %run %t.spv test u32:2 u32:7 | FileCheck %s %}
; CHECK: arg1: 30{{$}}

target triple = "spir64-unknown-unknown"

@table = internal addrspace(2) constant [3 x i32] [i32 10, i32 20, i32 30], align 4

define spir_kernel void @test(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %in.0 = getelementptr i32, ptr addrspace(1) %in, i64 0
  %i = load i32, ptr addrspace(1) %in.0, align 4
  %p = getelementptr i32, ptr addrspace(4) addrspacecast (ptr addrspace(2) @table to ptr addrspace(4)), i32 %i
  %v = load i32, ptr addrspace(4) %p, align 4
  %out.0 = getelementptr i32, ptr addrspace(1) %out, i64 0
  store i32 %v, ptr addrspace(1) %out.0, align 4
  ret void
}
