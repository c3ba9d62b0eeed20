; The error that an operation may have, and that it must keep to.
; RUN: llvm-spirv %s --spirv-ext=+SPV_INTEL_fp_max_error -o %t.spv
; RUN: llvm-spirv -to-text %t.spv -o - | FileCheck %s --check-prefix=SPIRV
; RUN: llvm-spirv -r %t.spv -o - | llvm-dis | FileCheck %s --check-prefix=LLVM
; RUN: expect-status 18 llvm-spirv-rs %s -o %t.refused | FileCheck %s --check-prefix=REFUSED

target triple = "spir64-unknown-unknown"

; REFUSED: SPV_INTEL_fp_max_error

; SPIRV: Decorate [[#RATIO:]] FPMaxErrorDecorationINTEL 1077936128
; SPIRV: Decorate [[#SINE:]] FPMaxErrorDecorationINTEL 1056964608
; SPIRV: FDiv [[#]] [[#RATIO]]
; SPIRV: ExtInst [[#]] [[#SINE]] [[#]] sin

; LLVM: fdiv float %x, %y, !fpbuiltin-max-error ![[#THREE:]]
; LLVM: @_Z3sinf(float %ratio) #[[#HALF:]]
; LLVM: attributes #[[#HALF]] = {{.*}} "fpbuiltin-max-error"="0.500000"
; LLVM: ![[#THREE]] = !{!"3.000000"}

define spir_func float @wave(float %x, float %y) {
  %ratio = fdiv float %x, %y, !fpmath !{float 3.0}
  %sine = call spir_func float @_Z3sinf(float %ratio) "fpbuiltin-max-error"="0.5"
  ret float %sine
}
declare spir_func float @_Z3sinf(float)
