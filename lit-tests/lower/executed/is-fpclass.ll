; llvm.is.fpclass with masks for signed zeros, subnormals, both NaN kinds and their mixtures.

; RUN: llvm-spirv %s -o %t.spv
; RUN: %if opencl %{ %run %t.spv test --hex \
; RUN:   u32:0,0x80000000,1,0x807fffff,0x00800000,0xc0000000,0x7f800000,0xff800000,0x7fc00000,0x7f800001,0xffc00001 \
; RUN:   u32:0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa | FileCheck %s %}

; CHECK: arg1: 0x0 0x0 0x0 0x0 0x0 0x1 0x0 0x0
; CHECK-SAME: {{^}} 0x0 0x0 0x1 0x0 0x0 0x0 0x0 0x0
; CHECK-SAME: {{^}} 0x0 0x0 0x0 0x1 0x0 0x1 0x1 0x0
; CHECK-SAME: {{^}} 0x0 0x0 0x0 0x1 0x1 0x0 0x1 0x0
; CHECK-SAME: {{^}} 0x0 0x0 0x0 0x0 0x0 0x1 0x1 0x0
; CHECK-SAME: {{^}} 0x0 0x0 0x0 0x0 0x0 0x0 0x1 0x0
; CHECK-SAME: {{^}} 0x0 0x0 0x0 0x0 0x0 0x1 0x1 0x0
; CHECK-SAME: {{^}} 0x0 0x0 0x0 0x0 0x0 0x0 0x1 0x1
; CHECK-SAME: {{^}} 0x0 0x1 0x0 0x0 0x0 0x0 0x1 0x1
; CHECK-SAME: {{^}} 0x1 0x0 0x0 0x0 0x0 0x0 0x1 0x1
; CHECK-SAME: {{^}} 0x0 0x1 0x0 0x0 0x0 0x0 0x1 0x1
; CHECK-SAME: {{^}} 0xaaaaaaaa

target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64-unknown-unknown"

define internal spir_func void @row(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %x = load float, ptr addrspace(1) %in, align 4
  %snan = call i1 @llvm.is.fpclass.f32(float %x, i32 1)
  %qnan = call i1 @llvm.is.fpclass.f32(float %x, i32 2)
  %negzero = call i1 @llvm.is.fpclass.f32(float %x, i32 32)
  %subnormal = call i1 @llvm.is.fpclass.f32(float %x, i32 144)
  %negsubnormal = call i1 @llvm.is.fpclass.f32(float %x, i32 16)
  %positive = call i1 @llvm.is.fpclass.f32(float %x, i32 960)
  %notzero = call i1 @llvm.is.fpclass.f32(float %x, i32 927)
  %nan.or.neginf = call i1 @llvm.is.fpclass.f32(float %x, i32 7)
  %snan.zext = zext i1 %snan to i32
  store i32 %snan.zext, ptr addrspace(1) %out, align 4
  %qnan.zext = zext i1 %qnan to i32
  %out1 = getelementptr i32, ptr addrspace(1) %out, i64 1
  store i32 %qnan.zext, ptr addrspace(1) %out1, align 4
  %negzero.zext = zext i1 %negzero to i32
  %out2 = getelementptr i32, ptr addrspace(1) %out, i64 2
  store i32 %negzero.zext, ptr addrspace(1) %out2, align 4
  %subnormal.zext = zext i1 %subnormal to i32
  %out3 = getelementptr i32, ptr addrspace(1) %out, i64 3
  store i32 %subnormal.zext, ptr addrspace(1) %out3, align 4
  %negsubnormal.zext = zext i1 %negsubnormal to i32
  %out4 = getelementptr i32, ptr addrspace(1) %out, i64 4
  store i32 %negsubnormal.zext, ptr addrspace(1) %out4, align 4
  %positive.zext = zext i1 %positive to i32
  %out5 = getelementptr i32, ptr addrspace(1) %out, i64 5
  store i32 %positive.zext, ptr addrspace(1) %out5, align 4
  %notzero.zext = zext i1 %notzero to i32
  %out6 = getelementptr i32, ptr addrspace(1) %out, i64 6
  store i32 %notzero.zext, ptr addrspace(1) %out6, align 4
  %nan.or.neginf.zext = zext i1 %nan.or.neginf to i32
  %out7 = getelementptr i32, ptr addrspace(1) %out, i64 7
  store i32 %nan.or.neginf.zext, ptr addrspace(1) %out7, align 4
  ret void
}

define spir_kernel void @test(ptr addrspace(1) %in, ptr addrspace(1) %out) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %src = getelementptr [1 x i32], ptr addrspace(1) %in, i64 %i
  %dst = getelementptr [8 x i32], ptr addrspace(1) %out, i64 %i
  call spir_func void @row(ptr addrspace(1) %src, ptr addrspace(1) %dst)
  %next = add i64 %i, 1
  %more = icmp ult i64 %next, 11
  br i1 %more, label %loop, label %done
done:
  ret void
}
