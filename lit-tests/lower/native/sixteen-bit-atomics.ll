; Atomics on 16-bit integers and floats.

; RUN: llvm-spirv --spirv-ext=+SPV_INTEL_16bit_atomics,+SPV_EXT_shader_atomic_float16_add %s -o %t.spv
; RUN: llvm-spirv -to-text %t.spv -o - | FileCheck %s --check-prefix=SPIRV
; RUN: llvm-spirv -r %t.spv -o - | llvm-dis | FileCheck %s --check-prefix=LLVM

; SPIRV-DAG: Capability Int16AtomicsINTEL
; SPIRV-DAG: Capability AtomicFloat16AddEXT
; SPIRV: AtomicXor
; SPIRV: AtomicFAddEXT
; LLVM: call spir_func i16 @{{.*}}atomic_{{.*}}xor
; LLVM: call spir_func half @{{.*}}atomic_{{.*}}add

target triple = "spir64-unknown-unknown"

define spir_kernel void @update(ptr addrspace(1) %bits, ptr addrspace(1) %sum) {
  atomicrmw xor ptr addrspace(1) %bits, i16 3 monotonic
  atomicrmw fadd ptr addrspace(1) %sum, half 1.0 monotonic
  ret void
}
