; Atomics on floats are one instruction with an extension, and a compare-exchange loop without.

; RUN: llvm-spirv --spirv-ext=+SPV_EXT_shader_atomic_float_add,+SPV_EXT_shader_atomic_float_min_max %s -o %t.spv
; RUN: llvm-spirv -to-text %t.spv -o - | FileCheck %s --check-prefix=SPIRV
; RUN: llvm-spirv -r %t.spv -o - | llvm-dis | FileCheck %s --check-prefix=LLVM
; RUN: llvm-spirv %s -o %t.plain.spv
; RUN: llvm-spirv -to-text %t.plain.spv -o - | FileCheck %s --check-prefix=PLAIN --implicit-check-not=Extension
; RUN: %if opencl %{ %run %t.plain.spv count --items 64 f32:0,0,99 | FileCheck %s --check-prefix=RESULT %}

; SPIRV: FNegate [[#]] [[#NEGATED:]]
; SPIRV: AtomicFAddEXT [[#]] [[#]] [[#]] [[#]] [[#]] [[#NEGATED]]
; SPIRV: AtomicFMaxEXT
; SPIRV: AtomicFMinEXT
; LLVM: call spir_func float @{{.*}}atomic_{{.*}}add
; LLVM: call spir_func float @{{.*}}atomic_{{.*}}max
; PLAIN-COUNT-3: AtomicCompareExchange
; RESULT: arg0: -32.0 31.5 -31.5

target triple = "spir64-unknown-unknown"

define spir_kernel void @count(ptr addrspace(1) %p) {
  %old = atomicrmw fsub ptr addrspace(1) %p, float 0.5 syncscope("device") monotonic
  %greatest = getelementptr float, ptr addrspace(1) %p, i64 1
  %least = getelementptr float, ptr addrspace(1) %p, i64 2
  %gain = fneg float %old
  atomicrmw fmax ptr addrspace(1) %greatest, float %gain syncscope("device") monotonic
  atomicrmw fmin ptr addrspace(1) %least, float %old syncscope("device") monotonic
  ret void
}
