; A prefetch is dropped, an unknown object size is -1 and an inline memcpy copies.

; RUN: llvm-spirv %s -o %t.spv
; RUN: %if opencl %{ %run %t.spv test --hex \
; RUN:   u32:11,22,33 \
; RUN:   u32:0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa | FileCheck %s %}

; CHECK: arg1: 0xb 0x16 0xaaaa0021 0xffffffff 0xaaaaaaaa

target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64-unknown-unknown"

define spir_kernel void @test(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  call void @llvm.prefetch.p1(ptr addrspace(1) %in, i32 0, i32 3, i32 1)
  %size = call i32 @llvm.objectsize.i32.p1(ptr addrspace(1) %in, i1 false, i1 true, i1 false)
  call void @llvm.memcpy.inline.p1.p1.i64(ptr addrspace(1) align 4 %out, ptr addrspace(1) align 4 %in, i64 10, i1 false)
  %out3 = getelementptr i32, ptr addrspace(1) %out, i64 3
  store i32 %size, ptr addrspace(1) %out3, align 4
  ret void
}
