; A 24-bit load and store touch three bytes and leave the fourth alone.

; RUN: llvm-spirv %s -o %t.spv
; RUN: %if opencl %{ %run %t.spv test --hex \
; RUN:   u32:0x11223344,0x55ffffff,0x007ffffe \
; RUN:   u32:0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa | FileCheck %s %}

; CHECK: arg1: 0xaa223347 0x22334 0x223347 0xaa000002 0x0 0x2 0xaa800001 0xfff80000
; CHECK-SAME: {{^}} 0x800001 0xaaaaaaaa

target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64-unknown-unknown"

define internal spir_func void @row(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %a = load i24, ptr addrspace(1) %in, align 4
  %sum = add i24 %a, 3
  %shifted = ashr i24 %sum, 4
  store i24 %sum, ptr addrspace(1) %out, align 4
  %shifted.sext = sext i24 %shifted to i32
  %out1 = getelementptr i32, ptr addrspace(1) %out, i64 1
  store i32 %shifted.sext, ptr addrspace(1) %out1, align 4
  %sum.zext = zext i24 %sum to i32
  %out2 = getelementptr i32, ptr addrspace(1) %out, i64 2
  store i32 %sum.zext, ptr addrspace(1) %out2, align 4
  ret void
}

define spir_kernel void @test(ptr addrspace(1) %in, ptr addrspace(1) %out) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %src = getelementptr [1 x i32], ptr addrspace(1) %in, i64 %i
  %dst = getelementptr [3 x i32], ptr addrspace(1) %out, i64 %i
  call spir_func void @row(ptr addrspace(1) %src, ptr addrspace(1) %dst)
  %next = add i64 %i, 1
  %more = icmp ult i64 %next, 3
  br i1 %more, label %loop, label %done
done:
  ret void
}
