; A phi and a select merge pointers that are otherwise used as float, i64 and i16.

; RUN: llvm-spirv %s -o %t.spv
; RUN: %if opencl %{ %run %t.spv test --hex \
; RUN:   u32:0,1,2 \
; RUN:   u32:0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa | FileCheck %s %}

; CHECK: arg1: 0x3f800000 0x2a 0x20001 0xaaaaaaaa

target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64-unknown-unknown"

define internal spir_func void @row(ptr addrspace(1) %in, ptr addrspace(1) %out) {
entry:
  %real = alloca float, align 4
  %long = alloca i64, align 8
  %shorts = alloca [2 x i16], align 4
  store float 1.0, ptr %real, align 4
  store i64 4294967338, ptr %long, align 8
  store [2 x i16] [i16 1, i16 2], ptr %shorts, align 4
  %x = load i32, ptr addrspace(1) %in, align 4
  %zero = icmp eq i32 %x, 0
  br i1 %zero, label %join, label %other
other:
  %one = icmp eq i32 %x, 1
  %picked = select i1 %one, ptr %long, ptr %shorts
  br label %join
join:
  %p = phi ptr [ %real, %entry ], [ %picked, %other ]
  %r = load i32, ptr %p, align 4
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
  %more = icmp ult i64 %next, 3
  br i1 %more, label %loop, label %done
done:
  ret void
}
