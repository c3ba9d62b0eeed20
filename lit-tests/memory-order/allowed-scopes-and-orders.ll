; A call gets the scope and the semantics that OpenCL allows, and that mean at least as much.

; RUN: llvm-spirv %s -o %t.spv
; RUN: spirv-dis %t.spv | FileCheck %s

target triple = "spir64"

define spir_kernel void @allowed(ptr addrspace(1) %p) {
  ; Invocation becomes Workgroup.
  ; CHECK: OpAtomicIAdd %uint %p %uint_2 %uint_512
  call spir_func i32 @__spirv_AtomicIAdd(ptr addrspace(1) %p, i32 4, i32 512, i32 1)
  ; A load only acquires, and a store only releases.
  ; CHECK: OpAtomicLoad %uint %p %uint_1 %uint_514
  call spir_func i32 @__spirv_AtomicLoad(ptr addrspace(1) %p, i32 1, i32 520)
  ; CHECK: OpAtomicStore %p %uint_1 %uint_516
  call spir_func void @__spirv_AtomicStore(ptr addrspace(1) %p, i32 1, i32 520, i32 1)
  ; Success orders at least what failure does.
  ; CHECK: OpAtomicCompareExchange %uint %p %uint_1 %uint_520 %uint_514
  call spir_func i32 @__spirv_AtomicCompareExchange(ptr addrspace(1) %p, i32 1, i32 516, i32 520, i32 1, i32 0)
  ; Acquire and Release are one order, and kernels have no UniformMemory.
  ; CHECK: OpMemoryBarrier %uint_1 %uint_520
  call spir_func void @__spirv_MemoryBarrier(i64 1, i64 582)
  ret void
}

declare spir_func i32 @__spirv_AtomicIAdd(ptr addrspace(1), i32, i32, i32)
declare spir_func i32 @__spirv_AtomicLoad(ptr addrspace(1), i32, i32)
declare spir_func void @__spirv_AtomicStore(ptr addrspace(1), i32, i32, i32)
declare spir_func i32 @__spirv_AtomicCompareExchange(ptr addrspace(1), i32, i32, i32, i32, i32)
declare spir_func void @__spirv_MemoryBarrier(i64, i64)
