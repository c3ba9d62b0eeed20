; freeze passes defined values through and gives poison one fixed value.

; RUN: llvm-spirv %s -o %t.spv
; RUN: %if opencl %{ %run %t.spv test --hex \
; RUN:   u32:1,9 \
; RUN:   u32:0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa | FileCheck %s %}

; CHECK: arg1: 0x0 0xffffffff 0x0 0xaaaaaaaa

target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64-unknown-unknown"

define spir_kernel void @test(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %v = load <2 x i32>, ptr addrspace(1) %in, align 4
  %over = icmp ugt <2 x i32> %v, splat (i32 5)
  %frozen = freeze <2 x i1> %over
  %some = freeze i32 poison
  %zero = sub i32 %some, %some
  %frozen.sext = sext <2 x i1> %frozen to <2 x i32>
  store <2 x i32> %frozen.sext, ptr addrspace(1) %out, align 4
  %out2 = getelementptr i32, ptr addrspace(1) %out, i64 2
  store i32 %zero, ptr addrspace(1) %out2, align 4
  ret void
}
