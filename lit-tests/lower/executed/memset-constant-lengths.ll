; Memsets of constant length, one of them zero, in a kernel that also uses a no-wrap flag.

; RUN: llvm-spirv %s -o %t.spv
; RUN: %if opencl %{ %run %t.spv test --hex \
; RUN:   u32:20 \
; RUN:   u32:0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa | FileCheck %s %}

; CHECK: arg1: 0x7070707 0x7070707 0xaaaa0707 0x15 0xaaaaaaaa

target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64-unknown-unknown"

define spir_kernel void @test(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %x = load i32, ptr addrspace(1) %in, align 4
  %y = add nsw i32 %x, 1
  call void @llvm.memset.p1.i64(ptr addrspace(1) align 4 %out, i8 7, i64 10, i1 false)
  call void @llvm.memset.p1.i64(ptr addrspace(1) align 4 %out, i8 0, i64 0, i1 false)
  %out3 = getelementptr i32, ptr addrspace(1) %out, i64 3
  store i32 %y, ptr addrspace(1) %out3, align 4
  ret void
}
