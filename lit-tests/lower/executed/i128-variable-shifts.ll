; 128-bit shifts by amounts below, at and above 64.

; RUN: llvm-spirv %s -o %t.spv
; RUN: %if opencl %{ %run %t.spv test --hex \
; RUN:   u32:0x01234567,0x89abcdef,0x0f1e2d3c,0x8b5a6978,0,0x01234567,0x89abcdef,0x0f1e2d3c,0x8b5a6978,5,0x01234567,0x89abcdef,0x0f1e2d3c,0x8b5a6978,64,0x01234567,0x89abcdef,0x0f1e2d3c,0x8b5a6978,100,0x01234567,0x89abcdef,0x0f1e2d3c,0x8b5a6978,127 \
; RUN:   u32:0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa | FileCheck %s %}

; CHECK: arg1: 0x1234567 0x89abcdef 0xf1e2d3c 0x8b5a6978 0x1234567 0x89abcdef 0xf1e2d3c 0x8b5a6978
; CHECK-SAME: {{^}} 0x2468ace0 0x3579bde0 0xe3c5a791 0x6b4d2f01 0x78091a2b 0xe44d5e6f 0xc078f169 0xfc5ad34b
; CHECK-SAME: {{^}} 0x0 0x0 0x1234567 0x89abcdef 0xf1e2d3c 0x8b5a6978 0xffffffff 0xffffffff
; CHECK-SAME: {{^}} 0x0 0x0 0x0 0x12345670 0xf8b5a697 0xffffffff 0xffffffff 0xffffffff
; CHECK-SAME: {{^}} 0x0 0x0 0x0 0x80000000 0xffffffff 0xffffffff 0xffffffff 0xffffffff
; CHECK-SAME: {{^}} 0xaaaaaaaa

target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64-unknown-unknown"

define internal spir_func void @row(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %x = load i128, ptr addrspace(1) %in, align 4
  %in4 = getelementptr i32, ptr addrspace(1) %in, i64 4
  %n = load i32, ptr addrspace(1) %in4, align 4
  %amount = zext i32 %n to i128
  %left = shl i128 %x, %amount
  %right = ashr i128 %x, %amount
  store i128 %left, ptr addrspace(1) %out, align 4
  %out4 = getelementptr i32, ptr addrspace(1) %out, i64 4
  store i128 %right, ptr addrspace(1) %out4, align 4
  ret void
}

define spir_kernel void @test(ptr addrspace(1) %in, ptr addrspace(1) %out) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %src = getelementptr [5 x i32], ptr addrspace(1) %in, i64 %i
  %dst = getelementptr [8 x i32], ptr addrspace(1) %out, i64 %i
  call spir_func void @row(ptr addrspace(1) %src, ptr addrspace(1) %dst)
  %next = add i64 %i, 1
  %more = icmp ult i64 %next, 5
  br i1 %more, label %loop, label %done
done:
  ret void
}
