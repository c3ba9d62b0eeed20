; Without their extension, atomics on 16 bits go through the word around them, and leave its other half alone.

; RUN: llvm-spirv %s -o %t.spv
; RUN: %if opencl %{ %run %t.spv test --hex u32:0xfffe1111,0x22223c00,0x33330005 u32:0,0 | FileCheck %s %}

; CHECK: arg0: 0x11111 0x22224200 0x90005
; CHECK: arg1: 0x3c00fffe 0x73333

target triple = "spir64-unknown-unknown"

@seven = addrspace(2) constant i16 7

define spir_kernel void @test(ptr addrspace(1) %words, ptr addrspace(1) %out) {
  %high = getelementptr i16, ptr addrspace(1) %words, i64 1
  %old = atomicrmw add ptr addrspace(1) %high, i16 3 seq_cst
  %low = getelementptr i16, ptr addrspace(1) %words, i64 2
  %one = atomicrmw fadd ptr addrspace(1) %low, half 2.0 monotonic
  %last = getelementptr i16, ptr addrspace(1) %words, i64 5
  %pair = cmpxchg ptr addrspace(1) %last, i16 u0x3333, i16 9 acq_rel acquire
  %seen = extractvalue { i16, i1 } %pair, 0
  %constant = load atomic i16, ptr addrspace(2) @seven unordered, align 2

  store atomic i16 %old, ptr addrspace(1) %out release, align 2
  %out1 = getelementptr i16, ptr addrspace(1) %out, i64 1
  store atomic half %one, ptr addrspace(1) %out1 release, align 2
  %out2 = getelementptr i16, ptr addrspace(1) %out, i64 2
  store i16 %seen, ptr addrspace(1) %out2
  %out3 = getelementptr i16, ptr addrspace(1) %out, i64 3
  store i16 %constant, ptr addrspace(1) %out3
  ret void
}
