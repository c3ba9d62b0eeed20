; Blocks are listed before their dominators, and one is unreachable.

; RUN: llvm-spirv %s -o %t.spv
; RUN: %if opencl %{ %run %t.spv test --hex \
; RUN:   u32:5 \
; RUN:   u32:0xaaaaaaaa,0xaaaaaaaa | FileCheck %s %}

; CHECK: arg1: 0x78 0xaaaaaaaa

target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64-unknown-unknown"

define spir_kernel void @test(ptr addrspace(1) %in, ptr addrspace(1) %out) {
entry:
  %n = load i32, ptr addrspace(1) %in, align 4
  br label %head
exit:
  store i32 %product, ptr addrspace(1) %out, align 4
  ret void
body:
  %scaled = mul i32 %product, %i
  %next = add i32 %i, 1
  br label %head
orphan:
  br label %head
head:
  %i = phi i32 [ 1, %entry ], [ %next, %body ], [ 0, %orphan ]
  %product = phi i32 [ 1, %entry ], [ %scaled, %body ], [ 0, %orphan ]
  %more = icmp ule i32 %i, %n
  br i1 %more, label %body, label %exit
}
