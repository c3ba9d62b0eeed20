; A constant table holds pointers at byte offsets into another constant.

; RUN: llvm-spirv %s -o %t.spv
; RUN: %if opencl %{ %run %t.spv test --hex \
; RUN:   u32:0,1 \
; RUN:   u32:0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa | FileCheck %s %}

; CHECK: arg1: 0x2c 0x16 0xaaaaaaaa

target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64-unknown-unknown"

@values = internal addrspace(2) constant [4 x i32] [i32 11, i32 22, i32 33, i32 44], align 4
@links = internal addrspace(2) constant [2 x ptr addrspace(2)] [
  ptr addrspace(2) getelementptr (i8, ptr addrspace(2) @values, i64 12),
  ptr addrspace(2) getelementptr (i8, ptr addrspace(2) @values, i64 4)], align 8

define internal spir_func void @row(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %index = load i32, ptr addrspace(1) %in, align 4
  %slot = getelementptr [2 x ptr addrspace(2)], ptr addrspace(2) @links, i32 0, i32 %index
  %p = load ptr addrspace(2), ptr addrspace(2) %slot, align 8
  %r = load i32, ptr addrspace(2) %p, align 4
  store i32 %r, ptr addrspace(1) %out, align 4
  ret void
}

define spir_kernel void @test(ptr addrspace(1) %in, ptr addrspace(1) %out) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %src = getelementptr [1 x i32], ptr addrspace(1) %in, i64 %i
  %dst = getelementptr [1 x i32], ptr addrspace(1) %out, i64 %i
  call spir_func void @row(ptr addrspace(1) %src, ptr addrspace(1) %dst)
  %next = add i64 %i, 1
  %more = icmp ult i64 %next, 2
  br i1 %more, label %loop, label %done
done:
  ret void
}
