; Addition, subtraction and multiplication of booleans wrap at one bit.

; RUN: llvm-spirv %s -o %t.spv
; RUN: %if opencl %{ %run %t.spv test --hex \
; RUN:   u32:0,0,0,1,1,0,1,1 \
; RUN:   u32:0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa | FileCheck %s %}

; CHECK: arg1: 0x0 0x0 0x0 0x1 0x1 0x0 0x1 0x1
; CHECK-SAME: {{^}} 0x0 0x0 0x0 0x1 0xaaaaaaaa

target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64-unknown-unknown"

define internal spir_func void @row(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %x = load i32, ptr addrspace(1) %in, align 4
  %in1 = getelementptr i32, ptr addrspace(1) %in, i64 1
  %y = load i32, ptr addrspace(1) %in1, align 4
  %a = icmp ne i32 %x, 0
  %b = icmp ne i32 %y, 0
  %add = add i1 %a, %b
  %sub = sub i1 %a, %b
  %mul = mul i1 %a, %b
  %add.zext = zext i1 %add to i32
  store i32 %add.zext, ptr addrspace(1) %out, align 4
  %sub.zext = zext i1 %sub to i32
  %out1 = getelementptr i32, ptr addrspace(1) %out, i64 1
  store i32 %sub.zext, ptr addrspace(1) %out1, align 4
  %mul.zext = zext i1 %mul to i32
  %out2 = getelementptr i32, ptr addrspace(1) %out, i64 2
  store i32 %mul.zext, ptr addrspace(1) %out2, align 4
  ret void
}

define spir_kernel void @test(ptr addrspace(1) %in, ptr addrspace(1) %out) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %src = getelementptr [2 x i32], ptr addrspace(1) %in, i64 %i
  %dst = getelementptr [3 x i32], ptr addrspace(1) %out, i64 %i
  call spir_func void @row(ptr addrspace(1) %src, ptr addrspace(1) %dst)
  %next = add i64 %i, 1
  %more = icmp ult i64 %next, 4
  br i1 %more, label %loop, label %done
done:
  ret void
}
