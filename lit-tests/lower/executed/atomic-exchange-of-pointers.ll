; Atomic exchange and compare-exchange on pointer values, which SPIR-V atomics do not take.

; RUN: llvm-spirv %s -o %t.spv
; RUN: %if opencl %{ %run %t.spv test --hex \
; RUN:   u32:10,20,30 \
; RUN:   u32:0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa | FileCheck %s %}

; CHECK: arg1: 0x0 0x1 0xa 0x14 0x1e 0xaaaaaaaa

target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64-unknown-unknown"

define spir_kernel void @test(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %second = getelementptr i32, ptr addrspace(1) %in, i64 1
  %third = getelementptr i32, ptr addrspace(1) %in, i64 2
  store ptr addrspace(1) %in, ptr addrspace(1) %out, align 8
  %old = atomicrmw xchg ptr addrspace(1) %out, ptr addrspace(1) %second monotonic, align 8
  %pair = cmpxchg ptr addrspace(1) %out, ptr addrspace(1) %second, ptr addrspace(1) %third monotonic monotonic, align 8
  %seen = extractvalue { ptr addrspace(1), i1 } %pair, 0
  %swapped = extractvalue { ptr addrspace(1), i1 } %pair, 1
  %last = load ptr addrspace(1), ptr addrspace(1) %out, align 8
  store i64 0, ptr addrspace(1) %out, align 8
  %a = load i32, ptr addrspace(1) %old, align 4
  %b = load i32, ptr addrspace(1) %seen, align 4
  %c = load i32, ptr addrspace(1) %last, align 4
  %swapped.zext = zext i1 %swapped to i32
  %out1 = getelementptr i32, ptr addrspace(1) %out, i64 1
  store i32 %swapped.zext, ptr addrspace(1) %out1, align 4
  %out2 = getelementptr i32, ptr addrspace(1) %out, i64 2
  store i32 %a, ptr addrspace(1) %out2, align 4
  %out3 = getelementptr i32, ptr addrspace(1) %out, i64 3
  store i32 %b, ptr addrspace(1) %out3, align 4
  %out4 = getelementptr i32, ptr addrspace(1) %out, i64 4
  store i32 %c, ptr addrspace(1) %out4, align 4
  ret void
}
