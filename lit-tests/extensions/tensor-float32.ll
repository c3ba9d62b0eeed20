; SPV_INTEL_tensor_float32_conversion.

; RUN: llvm-spirv %s --spirv-ext=+SPV_INTEL_tensor_float32_conversion -o %t.spv
; RUN: llvm-spirv -to-text %t.spv -o - | FileCheck %s --check-prefix=SPIRV
; RUN: llvm-spirv -r --spirv-target-env=CL2.0 %t.spv -o - | llvm-dis | FileCheck %s --check-prefix=LLVM
; RUN: expect-status 18 llvm-spirv %s -o %t.refused.spv | FileCheck %s --check-prefix=REFUSED

; REFUSED: SPV_INTEL_tensor_float32_conversion
; SPIRV: Extension "SPV_INTEL_tensor_float32_conversion"

target triple = "spir64"

define spir_func void @f(float %x) {
  ; SPIRV: RoundFToTF32INTEL
  ; LLVM: call {{.*}} @_Z25__spirv_RoundFToTF32INTELf(
  call spir_func float @_Z25__spirv_RoundFToTF32INTELf(float %x)
  ret void
}

declare spir_func float @_Z25__spirv_RoundFToTF32INTELf(float)
