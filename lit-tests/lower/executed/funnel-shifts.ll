; Funnel shifts take their amount modulo the width, so 0 and 32 return an operand unchanged.

; RUN: llvm-spirv %s -o %t.spv
; RUN: %if opencl %{ %run %t.spv test --hex \
; RUN:   u32:0x12345678,0x9abcdef0,0,0x12345678,0x9abcdef0,4,0x12345678,0x9abcdef0,31,0x12345678,0x9abcdef0,32,0x12345678,0x9abcdef0,45 \
; RUN:   u32:0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa | FileCheck %s %}

; CHECK: arg1: 0x12345678 0x9abcdef0 0x23456789 0x89abcdef 0x4d5e6f78 0x2468acf1 0x12345678 0x9abcdef0
; CHECK-SAME: {{^}} 0x8acf1357 0xb3c4d5e6 0xaaaaaaaa

target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64-unknown-unknown"

define internal spir_func void @row(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %a = load i32, ptr addrspace(1) %in, align 4
  %in1 = getelementptr i32, ptr addrspace(1) %in, i64 1
  %b = load i32, ptr addrspace(1) %in1, align 4
  %in2 = getelementptr i32, ptr addrspace(1) %in, i64 2
  %n = load i32, ptr addrspace(1) %in2, align 4
  %left = call i32 @llvm.fshl.i32(i32 %a, i32 %b, i32 %n)
  %right = call i32 @llvm.fshr.i32(i32 %a, i32 %b, i32 %n)
  store i32 %left, ptr addrspace(1) %out, align 4
  %out1 = getelementptr i32, ptr addrspace(1) %out, i64 1
  store i32 %right, ptr addrspace(1) %out1, align 4
  ret void
}

define spir_kernel void @test(ptr addrspace(1) %in, ptr addrspace(1) %out) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %src = getelementptr [3 x i32], ptr addrspace(1) %in, i64 %i
  %dst = getelementptr [2 x i32], ptr addrspace(1) %out, i64 %i
  call spir_func void @row(ptr addrspace(1) %src, ptr addrspace(1) %dst)
  %next = add i64 %i, 1
  %more = icmp ult i64 %next, 5
  br i1 %more, label %loop, label %done
done:
  ret void
}
