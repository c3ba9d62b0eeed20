; A frozen value is some number, however it was computed. No number is greater than INT_MAX.

; RUN: llvm-spirv %s -o %t.spv
; RUN: spirv-dis %t.spv | FileCheck %s
; RUN: %if opencl %{ %run %t.spv frozen i32:2147483647 'i32[4]' | FileCheck %s --check-prefix=RESULT %}
; RESULT: arg1: 0 0 0 0

; A sum keeps its flag only if it reaches no freeze, or does so through memory.
; CHECK-NOT: NoSignedWrap
; CHECK: OpDecorate %stored NoSignedWrap
; CHECK-NOT: NoSignedWrap
; CHECK: OpDecorate %unfrozen NoSignedWrap
; CHECK-NOT: NoSignedWrap

target triple = "spir64"

define internal spir_func i32 @next(i32 %x) {
  %returned = add nsw i32 %x, 1
  ret i32 %returned
}

define internal spir_func i32 @fix(i32 %x) {
  %fixed = freeze i32 %x
  ret i32 %fixed
}

define spir_kernel void @frozen(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %slot = alloca i32
  %x = load i32, ptr addrspace(1) %in
  %sum = add nsw i32 %x, 1
  %direct = freeze i32 %sum
  %result = call spir_func i32 @next(i32 %x)
  %from_callee = freeze i32 %result
  %passed = add nsw i32 %x, 2
  %from_caller = call spir_func i32 @fix(i32 %passed)
  %stored = add nsw i32 %x, 3
  store i32 %stored, ptr %slot
  %loaded = load i32, ptr %slot
  %from_memory = freeze i32 %loaded
  %one = insertelement <4 x i32> poison, i32 %direct, i32 0
  %two = insertelement <4 x i32> %one, i32 %from_callee, i32 1
  %three = insertelement <4 x i32> %two, i32 %from_caller, i32 2
  %all = insertelement <4 x i32> %three, i32 %from_memory, i32 3
  %lane = insertelement <4 x i32> poison, i32 %x, i32 0
  %limit = shufflevector <4 x i32> %lane, <4 x i32> poison, <4 x i32> zeroinitializer
  %greater = icmp sgt <4 x i32> %all, %limit
  %words = zext <4 x i1> %greater to <4 x i32>
  store <4 x i32> %words, ptr addrspace(1) %out, align 4
  ret void
}

; CHECK: [[AMOUNT:%.*]] = OpUMod %uint %by %uint_32
; CHECK: OpShiftLeftLogical %uint %{{.*}} [[AMOUNT]]
; CHECK: OpSelect %uint %flag %shifted %uint_0
define spir_func i32 @undefined_parts(i32 %value, i32 %by, i1 %flag) {
  %shifted = shl i32 %value, %by
  %chosen = select i1 %flag, i32 %shifted, i32 undef
  %frozen = freeze i32 %chosen
  %unfrozen = add nsw i32 %frozen, 1
  ret i32 %unfrozen
}
