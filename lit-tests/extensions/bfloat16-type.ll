; SPV_KHR_bfloat16 stores and converts the type, and SPV_INTEL_bfloat16_arithmetic computes with it.

; RUN: split-file %s %t
; RUN: llvm-spirv %t/convert.ll --spirv-ext=+SPV_KHR_bfloat16 -o %t.spv
; RUN: llvm-spirv -r -S %t.spv -o - | FileCheck %t/convert.ll
; RUN: llvm-spirv %t/add.ll --spirv-ext=+SPV_KHR_bfloat16,+SPV_INTEL_bfloat16_arithmetic -o %t.spv
; RUN: llvm-spirv -r -S %t.spv -o - | FileCheck %t/add.ll
; RUN: expect-status 18 llvm-spirv %t/add.ll --spirv-ext=+SPV_KHR_bfloat16 -o %t.spv | grep SPV_INTEL_bfloat16_arithmetic

;--- convert.ll
target triple = "spir64"
; CHECK: %narrow = fptrunc float %x to bfloat
define spir_func void @convert(float %x, ptr addrspace(1) %out) {
  %narrow = fptrunc float %x to bfloat
  store bfloat %narrow, ptr addrspace(1) %out
  ret void
}

;--- add.ll
target triple = "spir64"
; CHECK: %sum = fadd bfloat %x, 0xR3FC0
define spir_func bfloat @add(bfloat %x) {
  %sum = fadd bfloat %x, 1.5
  ret bfloat %sum
}
