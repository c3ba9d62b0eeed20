; Three-bit arithmetic must wrap, divide and compare at three bits.

; RUN: llvm-spirv %s -o %t.spv
; RUN: %if opencl %{ %run %t.spv test --hex \
; RUN:   u32:3,2,7,3,4,3,253,14,1,7 \
; RUN:   u32:0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa | FileCheck %s %}

; CHECK: arg1: 0xfffffffd 0x6 0x1 0x2 0x1 0x0 0x2 0x5
; CHECK-SAME: {{^}} 0x0 0x1 0x1 0x0 0xffffffff 0x4 0xffffffff 0x3
; CHECK-SAME: {{^}} 0x1 0x0 0x3 0x6 0x1 0x1 0x0 0x0
; CHECK-SAME: {{^}} 0x0 0x7 0xffffffff 0x0 0x0 0x0 0xaaaaaaaa

target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64-unknown-unknown"

define internal spir_func void @row(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %x = load i32, ptr addrspace(1) %in, align 4
  %in1 = getelementptr i32, ptr addrspace(1) %in, i64 1
  %y = load i32, ptr addrspace(1) %in1, align 4
  %a = trunc i32 %x to i3
  %b = trunc i32 %y to i3
  %sum = add i3 %a, %b
  %product = mul i3 %a, %b
  %quotient = sdiv i3 %a, %b
  %half = lshr i3 %sum, 1
  %less = icmp slt i3 %sum, %b
  %below = icmp ult i3 %product, %b
  %sum.sext = sext i3 %sum to i32
  store i32 %sum.sext, ptr addrspace(1) %out, align 4
  %product.zext = zext i3 %product to i32
  %out1 = getelementptr i32, ptr addrspace(1) %out, i64 1
  store i32 %product.zext, ptr addrspace(1) %out1, align 4
  %quotient.sext = sext i3 %quotient to i32
  %out2 = getelementptr i32, ptr addrspace(1) %out, i64 2
  store i32 %quotient.sext, ptr addrspace(1) %out2, align 4
  %half.zext = zext i3 %half to i32
  %out3 = getelementptr i32, ptr addrspace(1) %out, i64 3
  store i32 %half.zext, ptr addrspace(1) %out3, align 4
  %less.zext = zext i1 %less to i32
  %out4 = getelementptr i32, ptr addrspace(1) %out, i64 4
  store i32 %less.zext, ptr addrspace(1) %out4, align 4
  %below.zext = zext i1 %below to i32
  %out5 = getelementptr i32, ptr addrspace(1) %out, i64 5
  store i32 %below.zext, ptr addrspace(1) %out5, align 4
  ret void
}

define spir_kernel void @test(ptr addrspace(1) %in, ptr addrspace(1) %out) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %src = getelementptr [2 x i32], ptr addrspace(1) %in, i64 %i
  %dst = getelementptr [6 x i32], ptr addrspace(1) %out, i64 %i
  call spir_func void @row(ptr addrspace(1) %src, ptr addrspace(1) %dst)
  %next = add i64 %i, 1
  %more = icmp ult i64 %next, 5
  br i1 %more, label %loop, label %done
done:
  ret void
}
