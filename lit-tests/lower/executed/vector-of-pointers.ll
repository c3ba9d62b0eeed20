; A vector of pointers comes from one getelementptr and is read lane by lane.

; RUN: llvm-spirv %s -o %t.spv
; RUN: %if opencl %{ %run %t.spv test --hex \
; RUN:   u32:4,2,50,60,70 \
; RUN:   u32:0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa | FileCheck %s %}

; CHECK: arg1: 0x46 0x32 0x8 0xaaaaaaaa

target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64-unknown-unknown"

define spir_kernel void @test(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %index = load <2 x i32>, ptr addrspace(1) %in, align 4
  %both = getelementptr i32, ptr addrspace(1) %in, <2 x i32> %index
  %p = extractelement <2 x ptr addrspace(1)> %both, i64 0
  %q = extractelement <2 x ptr addrspace(1)> %both, i64 1
  %a = load i32, ptr addrspace(1) %p, align 4
  %b = load i32, ptr addrspace(1) %q, align 4
  %addresses = ptrtoint <2 x ptr addrspace(1)> %both to <2 x i64>
  %x = extractelement <2 x i64> %addresses, i64 0
  %y = extractelement <2 x i64> %addresses, i64 1
  %gap = sub i64 %x, %y
  %bytes = trunc i64 %gap to i32
  store i32 %a, ptr addrspace(1) %out, align 4
  %out1 = getelementptr i32, ptr addrspace(1) %out, i64 1
  store i32 %b, ptr addrspace(1) %out1, align 4
  %out2 = getelementptr i32, ptr addrspace(1) %out, i64 2
  store i32 %bytes, ptr addrspace(1) %out2, align 4
  ret void
}
