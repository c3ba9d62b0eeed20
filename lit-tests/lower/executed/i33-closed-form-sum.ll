; The 33-bit product with which the optimiser replaces a summing loop.

; RUN: llvm-spirv %s -o %t.spv
; RUN: %if opencl %{ %run %t.spv test --hex \
; RUN:   u32:1,10,0x00011170,-16 \
; RUN:   u32:0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa | FileCheck %s %}

; CHECK: arg1: 0x0 0x0 0x2d 0x0 0x92077fc8 0x1 0x80000088 0x1
; CHECK-SAME: {{^}} 0xaaaaaaaa

target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64-unknown-unknown"

define internal spir_func void @row(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %n = load i32, ptr addrspace(1) %in, align 4
  %m = add i32 %n, -1
  %a = zext i32 %n to i33
  %b = zext i32 %m to i33
  %product = mul i33 %a, %b
  %half = lshr i33 %product, 1
  %sum = trunc i33 %half to i32
  %top = icmp slt i33 %product, 0
  store i32 %sum, ptr addrspace(1) %out, align 4
  %top.zext = zext i1 %top to i32
  %out1 = getelementptr i32, ptr addrspace(1) %out, i64 1
  store i32 %top.zext, ptr addrspace(1) %out1, align 4
  ret void
}

define spir_kernel void @test(ptr addrspace(1) %in, ptr addrspace(1) %out) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %src = getelementptr [1 x i32], ptr addrspace(1) %in, i64 %i
  %dst = getelementptr [2 x i32], ptr addrspace(1) %out, i64 %i
  call spir_func void @row(ptr addrspace(1) %src, ptr addrspace(1) %dst)
  %next = add i64 %i, 1
  %more = icmp ult i64 %next, 4
  br i1 %more, label %loop, label %done
done:
  ret void
}
