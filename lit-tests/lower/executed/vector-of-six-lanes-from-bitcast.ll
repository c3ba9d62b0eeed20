; Three 64-bit lanes are bitcast to six 32-bit lanes, changed and bitcast back.

; RUN: llvm-spirv %s -o %t.spv
; RUN: %if opencl %{ %run %t.spv test --hex \
; RUN:   u32:1,2,3,4,5,6,7,8 \
; RUN:   u32:0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa | FileCheck %s %}

; CHECK: arg1: 0x63 0x6 0x1 0x2 0x3 0x4 0x4 0xaaaaaaaa

target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64-unknown-unknown"

define spir_kernel void @test(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %v = load <3 x i64>, ptr addrspace(1) %in, align 4
  %w = bitcast <3 x i64> %v to <6 x i32>
  %lane = extractelement <6 x i32> %w, i64 3
  %changed = insertelement <6 x i32> %w, i32 99, i64 4
  %back = bitcast <6 x i32> %changed to <3 x i64>
  %first = shufflevector <3 x i64> %back, <3 x i64> poison, <2 x i32> <i32 2, i32 0>
  %middle = extractelement <3 x i64> %back, i64 1
  store <2 x i64> %first, ptr addrspace(1) %out, align 4
  %out4 = getelementptr i32, ptr addrspace(1) %out, i64 4
  store i64 %middle, ptr addrspace(1) %out4, align 4
  %out6 = getelementptr i32, ptr addrspace(1) %out, i64 6
  store i32 %lane, ptr addrspace(1) %out6, align 4
  ret void
}
