; SPV_INTEL_arithmetic_fence is the earlier name of SPV_EXT_arithmetic_fence. A module declares the one that is allowed.

; RUN: env NO_SPIRV_VAL=1 llvm-spirv %s --spirv-ext=+SPV_INTEL_arithmetic_fence -o %t.spv
; RUN: llvm-spirv -to-text %t.spv -o - | FileCheck %s --check-prefix=SPIRV
; RUN: llvm-spirv -r -S %t.spv -o - | FileCheck %s --check-prefix=LLVM

; spirv-val knows only the later name.

target triple = "spir64"

; SPIRV: Extension "SPV_INTEL_arithmetic_fence"
; LLVM: call float @llvm.arithmetic.fence.f32(float %x)
define spir_func float @fence(float %x) {
  %fenced = call float @llvm.arithmetic.fence.f32(float %x)
  ret float %fenced
}
