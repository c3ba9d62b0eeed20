; SPV_INTEL_sigmoid.

; RUN: llvm-spirv %s --spirv-ext=+SPV_INTEL_sigmoid -o %t.spv
; RUN: llvm-spirv -to-text %t.spv -o - | FileCheck %s --check-prefix=SPIRV
; RUN: llvm-spirv -r --spirv-target-env=CL2.0 %t.spv -o - | llvm-dis | FileCheck %s --check-prefix=LLVM
; RUN: expect-status 18 llvm-spirv %s -o %t.refused.spv | FileCheck %s --check-prefix=REFUSED

; REFUSED: SPV_INTEL_sigmoid
; SPIRV: Extension "SPV_INTEL_sigmoid"

target triple = "spir64"

define spir_func void @f(float %x) {
  ; SPIRV: FSigmoidINTEL
  ; LLVM: call {{.*}} @_Z21__spirv_FSigmoidINTELf(
  call spir_func float @_Z21__spirv_FSigmoidINTELf(float %x)
  ret void
}

declare spir_func float @_Z21__spirv_FSigmoidINTELf(float)
