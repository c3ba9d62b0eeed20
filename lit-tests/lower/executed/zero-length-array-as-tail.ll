; A struct ends in a zero-length array that is indexed past its end.

; RUN: llvm-spirv %s -o %t.spv
; RUN: %if opencl %{ %run %t.spv test --hex \
; RUN:   u32:2,70,80,90 \
; RUN:   u32:0xaaaaaaaa,0xaaaaaaaa | FileCheck %s %}

; CHECK: arg1: 0x5a 0xaaaaaaaa

target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64-unknown-unknown"

%list = type { i32, [0 x i32] }

define spir_kernel void @test(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %index = load i32, ptr addrspace(1) %in, align 4
  %slot = getelementptr %list, ptr addrspace(1) %in, i32 0, i32 1, i32 %index
  %r = load i32, ptr addrspace(1) %slot, align 4
  store i32 %r, ptr addrspace(1) %out, align 4
  ret void
}
