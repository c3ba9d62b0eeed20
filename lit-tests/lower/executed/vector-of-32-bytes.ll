; Eight words are viewed as 32 bytes, incremented, indexed and sliced across the middle.

; RUN: llvm-spirv %s -o %t.spv
; RUN: %if opencl %{ %run %t.spv test --hex \
; RUN:   u32:0x03020100,0x07060504,0x0b0a0908,0x0f0e0d0c,0x13121110,0x17161514,0x1b1a1918,0xfffefdfc,21 \
; RUN:   u32:0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa | FileCheck %s %}

; CHECK: arg1: 0x5040302 0x9080706 0xd0c0b0a 0x11100f0e 0x15141312 0x19181716 0x1d1c1b1a 0x100fffe
; CHECK-SAME: {{^}} 0x1211100f 0x2011413 0x17 0xaaaaaaaa

target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64-unknown-unknown"

define spir_kernel void @test(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %v = load <8 x i32>, ptr addrspace(1) %in, align 4
  %in8 = getelementptr i32, ptr addrspace(1) %in, i64 8
  %n = load i32, ptr addrspace(1) %in8, align 4
  %bytes = bitcast <8 x i32> %v to <32 x i8>
  %plus = add <32 x i8> %bytes, splat (i8 2)
  %one = extractelement <32 x i8> %plus, i32 %n
  %slice = shufflevector <32 x i8> %plus, <32 x i8> poison, <8 x i32> <i32 13, i32 14, i32 15, i32 16, i32 17, i32 18, i32 31, i32 0>
  store <32 x i8> %plus, ptr addrspace(1) %out, align 4
  %out8 = getelementptr i32, ptr addrspace(1) %out, i64 8
  store <8 x i8> %slice, ptr addrspace(1) %out8, align 4
  %one.zext = zext i8 %one to i32
  %out10 = getelementptr i32, ptr addrspace(1) %out, i64 10
  store i32 %one.zext, ptr addrspace(1) %out10, align 4
  ret void
}
