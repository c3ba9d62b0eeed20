; Ordered comparisons of booleans, where true is 1 unsigned and -1 signed.

; RUN: llvm-spirv %s -o %t.spv
; RUN: %if opencl %{ %run %t.spv test --hex \
; RUN:   u32:0,0,0,1,1,0,1,1 \
; RUN:   u32:0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa | FileCheck %s %}

; CHECK: arg1: 0x0 0x1 0x0 0x1 0x1 0x0 0x0 0x1
; CHECK-SAME: {{^}} 0x0 0x1 0x1 0x0 0x0 0x1 0x0 0x1
; CHECK-SAME: {{^}} 0xaaaaaaaa

target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64-unknown-unknown"

define internal spir_func void @row(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %x = load i32, ptr addrspace(1) %in, align 4
  %in1 = getelementptr i32, ptr addrspace(1) %in, i64 1
  %y = load i32, ptr addrspace(1) %in1, align 4
  %a = icmp ne i32 %x, 0
  %b = icmp ne i32 %y, 0
  %ult = icmp ult i1 %a, %b
  %uge = icmp uge i1 %a, %b
  %slt = icmp slt i1 %a, %b
  %sge = icmp sge i1 %a, %b
  %ult.zext = zext i1 %ult to i32
  store i32 %ult.zext, ptr addrspace(1) %out, align 4
  %uge.zext = zext i1 %uge to i32
  %out1 = getelementptr i32, ptr addrspace(1) %out, i64 1
  store i32 %uge.zext, ptr addrspace(1) %out1, align 4
  %slt.zext = zext i1 %slt to i32
  %out2 = getelementptr i32, ptr addrspace(1) %out, i64 2
  store i32 %slt.zext, ptr addrspace(1) %out2, align 4
  %sge.zext = zext i1 %sge to i32
  %out3 = getelementptr i32, ptr addrspace(1) %out, i64 3
  store i32 %sge.zext, ptr addrspace(1) %out3, align 4
  ret void
}

define spir_kernel void @test(ptr addrspace(1) %in, ptr addrspace(1) %out) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %src = getelementptr [2 x i32], ptr addrspace(1) %in, i64 %i
  %dst = getelementptr [4 x i32], ptr addrspace(1) %out, i64 %i
  call spir_func void @row(ptr addrspace(1) %src, ptr addrspace(1) %dst)
  %next = add i64 %i, 1
  %more = icmp ult i64 %next, 4
  br i1 %more, label %loop, label %done
done:
  ret void
}
