; The product of a 2x3 matrix, read with a stride, and its transpose.

; RUN: llvm-spirv %s -o %t.spv
; RUN: %if opencl %{ %run %t.spv gram i32:1,2,0,3,4,0,5,6 i32[5] | FileCheck %s %}

; CHECK: arg1: 35 44 0 44 56

target triple = "spir64-unknown-unknown"

define spir_kernel void @gram(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %copy = alloca [8 x i32]
  call void @llvm.memcpy(ptr %copy, ptr addrspace(1) %in, i64 32, i1 false)
  %m = call <6 x i32> @llvm.matrix.column.major.load(ptr align 4 %copy, i64 3, i1 false, i32 2, i32 3)
  %t = call <6 x i32> @llvm.matrix.transpose(<6 x i32> %m, i32 2, i32 3)
  %p = call <4 x i32> @llvm.matrix.multiply(<6 x i32> %m, <6 x i32> %t, i32 2, i32 3, i32 2)
  call void @llvm.matrix.column.major.store(<4 x i32> %p, ptr align 4 %copy, i64 3, i1 false, i32 2, i32 2)
  call void @llvm.memcpy(ptr addrspace(1) %out, ptr %copy, i64 20, i1 false)
  ret void
}
