; LLVM 23's intrinsics.
; RUN: llvm-spirv %s -o %t.spv
; RUN: %if opencl %{ %run %t.spv k --items 1 u32[10] u32:181,61680,0 | FileCheck %s %}

; 0xb5 goes into the places of 0xf0f0, and 0xb050 comes out of them. An empty mask gives zero.
; CHECK: arg0: 45136 181 0 0 45136 181 90 0 1 0
target triple = "spir64-unknown-unknown"

define spir_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %inputs = load <3 x i32>, ptr addrspace(1) %in, align 4
  %value = extractelement <3 x i32> %inputs, i32 0
  %mask = extractelement <3 x i32> %inputs, i32 1
  %zero = extractelement <3 x i32> %inputs, i32 2
  %spread = call i32 @llvm.pdep.i32(i32 %value, i32 %mask)
  %packed = call i32 @llvm.pext.i32(i32 %spread, i32 %mask)
  %nowhere = call i32 @llvm.pdep.i32(i32 %value, i32 %zero)
  %nothing = call i32 @llvm.pext.i32(i32 %value, i32 %zero)
  %s0 = insertelement <4 x i32> poison, i32 %spread, i32 0
  %s1 = insertelement <4 x i32> %s0, i32 %packed, i32 1
  %s2 = insertelement <4 x i32> %s1, i32 %nowhere, i32 2
  %scalars = insertelement <4 x i32> %s2, i32 %nothing, i32 3
  store <4 x i32> %scalars, ptr addrspace(1) %out, align 4

  %values = shufflevector <3 x i32> %inputs, <3 x i32> poison, <2 x i32> zeroinitializer
  %lanes = call <2 x i32> @llvm.pdep.v2i32(<2 x i32> %values, <2 x i32> <i32 61680, i32 -1>)
  %at4 = getelementptr i32, ptr addrspace(1) %out, i64 4
  store <2 x i32> %lanes, ptr addrspace(1) %at4, align 4

  ; The second divisor is zero, in a lane that is switched off.
  %divisors = insertelement <2 x i32> <i32 2, i32 2>, i32 %zero, i32 1
  %on = icmp ne <2 x i32> %divisors, zeroinitializer
  %quotients = call <2 x i32> @llvm.masked.udiv.v2i32(<2 x i32> %values, <2 x i32> %divisors, <2 x i1> %on)
  %remainders = call <2 x i32> @llvm.masked.srem.v2i32(<2 x i32> %values, <2 x i32> %divisors, <2 x i1> %on)
  %q = select <2 x i1> %on, <2 x i32> %quotients, <2 x i32> zeroinitializer
  %r = select <2 x i1> %on, <2 x i32> %remainders, <2 x i32> zeroinitializer
  %at6 = getelementptr i32, ptr addrspace(1) %out, i64 6
  store <2 x i32> %q, ptr addrspace(1) %at6, align 4
  %at8 = getelementptr i32, ptr addrspace(1) %out, i64 8
  store <2 x i32> %r, ptr addrspace(1) %at8, align 4
  ret void
}

declare i32 @llvm.pdep.i32(i32, i32)
declare i32 @llvm.pext.i32(i32, i32)
declare <2 x i32> @llvm.pdep.v2i32(<2 x i32>, <2 x i32>)
declare <2 x i32> @llvm.masked.udiv.v2i32(<2 x i32>, <2 x i32>, <2 x i1>)
declare <2 x i32> @llvm.masked.srem.v2i32(<2 x i32>, <2 x i32>, <2 x i1>)
