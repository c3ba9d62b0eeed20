; A masked gather reads the enabled lanes and takes the rest from its fallback.

; RUN: llvm-spirv %s -o %t.spv
; RUN: %if opencl %{ %run %t.spv test --hex \
; RUN:   u32:6,100,4,7,11,22,33,44 \
; RUN:   u32:0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa | FileCheck %s %}

; CHECK: arg1: 0x21 0xffffffff 0xb 0x2c 0xaaaaaaaa

target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64-unknown-unknown"

define spir_kernel void @test(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %index = load <4 x i32>, ptr addrspace(1) %in, align 4
  %valid = icmp ult <4 x i32> %index, splat (i32 8)
  %from = getelementptr i32, ptr addrspace(1) %in, <4 x i32> %index
  %r = call <4 x i32> @llvm.masked.gather.v4i32.v4p1(<4 x ptr addrspace(1)> align 4 %from, <4 x i1> %valid, <4 x i32> splat (i32 -1))
  store <4 x i32> %r, ptr addrspace(1) %out, align 4
  ret void
}
