; The forms that LLVM 14 has of intrinsics are read as the current ones.
; RUN: llvm-as-14 %s -o %t.bc
; RUN: llvm-spirv %t.bc --emit=llvm -o - | llvm-dis | FileCheck %s

; CHECK-LABEL: @vectors(
; CHECK: @llvm.masked.load.v4i32.p1(ptr addrspace(1) align 8 %from, <4 x i1> %mask, <4 x i32> %a)
; CHECK: @llvm.vector.reverse.v4i32(
; CHECK: @llvm.vector.splice.left.v4i32({{.*}}, i32 1)
; CHECK: @llvm.vector.splice.right.v4i32({{.*}}, i32 3)
; CHECK: @llvm.masked.store.v4i32.p1({{.*}}, ptr addrspace(1) align 4 %from, <4 x i1> %mask)
define void @vectors(<4 x i32> addrspace(1)* %from, <4 x i1> %mask, <4 x i32> %a) {
  %b = call <4 x i32> @llvm.masked.load.v4i32.p1v4i32(<4 x i32> addrspace(1)* %from, i32 8, <4 x i1> %mask, <4 x i32> %a)
  %c = call <4 x i32> @llvm.experimental.vector.reverse.v4i32(<4 x i32> %b)
  %d = call <4 x i32> @llvm.experimental.vector.splice.v4i32(<4 x i32> %c, <4 x i32> %a, i32 1)
  %e = call <4 x i32> @llvm.experimental.vector.splice.v4i32(<4 x i32> %d, <4 x i32> %a, i32 -3)
  call void @llvm.masked.store.v4i32.p1v4i32(<4 x i32> %e, <4 x i32> addrspace(1)* %from, i32 4, <4 x i1> %mask)
  ret void
}

; CHECK-LABEL: @nvvm(
; CHECK: call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)
; CHECK: call i1 @llvm.nvvm.barrier.cta.red.or.aligned.all(i32 0, i1
; CHECK: call i32 @llvm.fshl.i32(i32 %{{.*}}, i32 %{{.*}}, i32 5)
; CHECK: atomicrmw uinc_wrap ptr %counter, i32 %{{.*}} seq_cst
; CHECK: bitcast i32 %{{.*}} to float
; CHECK: call float @llvm.nvvm.fabs.f32(
define float @nvvm(i32 %x, i32* %counter) {
  call void @llvm.nvvm.barrier0()
  %any = call i32 @llvm.nvvm.barrier0.or(i32 %x)
  %turned = call i32 @llvm.nvvm.rotate.b32(i32 %any, i32 5)
  %old = call i32 @llvm.nvvm.atomic.load.inc.32.p0i32(i32* %counter, i32 %turned)
  %float = call float @llvm.nvvm.bitcast.i2f(i32 %old)
  %size = call float @llvm.nvvm.fabs.f(float %float)
  ret float %size
}

declare <4 x i32> @llvm.masked.load.v4i32.p1v4i32(<4 x i32> addrspace(1)*, i32, <4 x i1>, <4 x i32>)
declare void @llvm.masked.store.v4i32.p1v4i32(<4 x i32>, <4 x i32> addrspace(1)*, i32, <4 x i1>)
declare <4 x i32> @llvm.experimental.vector.reverse.v4i32(<4 x i32>)
declare <4 x i32> @llvm.experimental.vector.splice.v4i32(<4 x i32>, <4 x i32>, i32)
declare void @llvm.nvvm.barrier0()
declare i32 @llvm.nvvm.barrier0.or(i32)
declare i32 @llvm.nvvm.rotate.b32(i32, i32)
declare i32 @llvm.nvvm.atomic.load.inc.32.p0i32(i32*, i32)
declare float @llvm.nvvm.bitcast.i2f(i32)
declare float @llvm.nvvm.fabs.f(float)
