; Several switch cases reach one block, whose OpPhi may name the predecessor only once.

; RUN: llvm-spirv %s -o %t.spv
; RUN: %if opencl %{ %run %t.spv test --hex \
; RUN:   u32:2,3,5,7,8 \
; RUN:   u32:0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa | FileCheck %s %}

; CHECK: arg1: 0x28 0xfffffffd 0x28 0x28 0xfffffff8 0xaaaaaaaa

target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64-unknown-unknown"

define internal spir_func void @row(ptr addrspace(1) %in, ptr addrspace(1) %out) {
entry:
  %x = load i32, ptr addrspace(1) %in, align 4
  switch i32 %x, label %other [ i32 2, label %join  i32 5, label %join  i32 7, label %join ]
other:
  %negated = sub i32 0, %x
  br label %join
join:
  %r = phi i32 [ 40, %entry ], [ 40, %entry ], [ %negated, %other ], [ 40, %entry ]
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
  %more = icmp ult i64 %next, 5
  br i1 %more, label %loop, label %done
done:
  ret void
}
