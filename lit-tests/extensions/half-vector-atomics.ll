; RUN: llvm-spirv %s --spirv-ext=+SPV_NV_shader_atomic_fp16_vector -o %t.spv
; RUN: spirv-dis %t.spv | FileCheck %s --implicit-check-not=OpExtension
; RUN: llvm-spirv -r %t.spv -o %t.bc
; RUN: llvm-spirv %t.bc --spirv-ext=+SPV_NV_shader_atomic_fp16_vector -o %t.spv
; RUN: spirv-dis %t.spv | FileCheck %s --implicit-check-not=OpExtension
; RUN: llvm-spirv %s -o %t.spv
; RUN: spirv-dis %t.spv | FileCheck %s --check-prefix=LOOP --implicit-check-not=OpExtension

; CHECK: OpCapability AtomicFloat16VectorNV
; CHECK: OpExtension "SPV_NV_shader_atomic_fp16_vector"
; CHECK: OpAtomicFAddEXT %v2half
; CHECK: OpAtomicFMaxEXT %v4half
; LOOP: OpAtomicCompareExchange %uint
; LOOP: OpAtomicCompareExchange %ulong

target triple = "spir64-unknown-unknown"

define spir_kernel void @k(ptr addrspace(1) %sum, ptr addrspace(1) %most, <2 x half> %pair, <4 x half> %four) {
  atomicrmw fadd ptr addrspace(1) %sum, <2 x half> %pair monotonic
  atomicrmw fmax ptr addrspace(1) %most, <4 x half> %four monotonic
  ret void
}
