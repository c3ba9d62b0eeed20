; Atomics keep the scope of the block, the device or the system.
; RUN: llvm-spirv %s -o %t.spv
; RUN: spirv-dis %t.spv | FileCheck %s

; CHECK: OpAtomicIAdd %uint %p %uint_2 {{.*}} %uint_11
; CHECK: OpAtomicIAdd %uint %p %uint_1 {{.*}} %uint_12
; CHECK: OpAtomicIAdd %uint %p %uint_0 {{.*}} %uint_13
; CHECK: OpAtomicIAdd %uint %p %uint_2 {{.*}} %uint_14
; CHECK: OpAtomicIAdd %uint %p %uint_1 {{.*}} %uint_15
; CHECK: OpAtomicIAdd %uint %p %uint_0 {{.*}} %uint_16
; CHECK: OpAtomicIAdd %uint %p %uint_2 {{.*}} %uint_17
; CHECK: OpAtomicIAdd %uint %p %uint_0 {{.*}} %uint_18

target triple = "nvptx64-nvidia-cuda"

declare i32 @_Z15atomicAdd_blockPii(ptr, i32)
declare i32 @_Z9atomicAddPii(ptr, i32)
declare i32 @_Z16atomicAdd_systemPii(ptr, i32)
declare i32 @llvm.nvvm.atomic.add.gen.i.cta.i32.p0(ptr, i32)
declare i32 @llvm.nvvm.atomic.add.gen.i.sys.i32.p0(ptr, i32)

define ptx_kernel void @scopes(ptr %p) {
  call i32 @_Z15atomicAdd_blockPii(ptr %p, i32 11)
  call i32 @_Z9atomicAddPii(ptr %p, i32 12)
  call i32 @_Z16atomicAdd_systemPii(ptr %p, i32 13)
  atomicrmw add ptr %p, i32 14 syncscope("block") monotonic
  atomicrmw add ptr %p, i32 15 syncscope("cluster") monotonic
  atomicrmw add ptr %p, i32 16 monotonic
  call i32 @llvm.nvvm.atomic.add.gen.i.cta.i32.p0(ptr %p, i32 17)
  call i32 @llvm.nvvm.atomic.add.gen.i.sys.i32.p0(ptr %p, i32 18)
  ret void
}
