; A fixed-size alloca in a later block must become a variable of the first block.

; RUN: llvm-spirv %s -o %t.spv
; RUN: %if opencl %{ %run %t.spv test --hex \
; RUN:   u32:1,8,9 \
; RUN:   u32:0xaaaaaaaa,0xaaaaaaaa | FileCheck %s %}

; CHECK: arg1: 0x9 0xaaaaaaaa

target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64-unknown-unknown"

define spir_kernel void @test(ptr addrspace(1) %in, ptr addrspace(1) %out) {
entry:
  %index = load i32, ptr addrspace(1) %in, align 4
  %usable = icmp ult i32 %index, 2
  br i1 %usable, label %work, label %done
work:
  %table = alloca [2 x i32], align 4
  %in1 = getelementptr i32, ptr addrspace(1) %in, i64 1
  %pair = load <2 x i32>, ptr addrspace(1) %in1, align 4
  store <2 x i32> %pair, ptr %table, align 4
  %slot = getelementptr [2 x i32], ptr %table, i32 0, i32 %index
  %r = load i32, ptr %slot, align 4
  store i32 %r, ptr addrspace(1) %out, align 4
  br label %done
done:
  ret void
}
