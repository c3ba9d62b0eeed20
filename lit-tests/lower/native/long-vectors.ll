; Either extension keeps a vector of five lanes whole.

; RUN: llvm-spirv --spirv-ext=+SPV_EXT_long_vector %s -o %t.spv
; RUN: llvm-spirv -to-text %t.spv -o - | FileCheck %s --check-prefix=SPIRV
; RUN: llvm-spirv -r %t.spv -o - | llvm-dis | FileCheck %s --check-prefix=LLVM
; RUN: env NO_SPIRV_VAL=1 llvm-spirv --spirv-ext=+SPV_INTEL_vector_compute %s -o %t.vc.spv
; RUN: llvm-spirv -to-text %t.vc.spv -o - | FileCheck %s --check-prefix=COMPUTE
; RUN: llvm-spirv -r %t.vc.spv -o - | llvm-dis | FileCheck %s --check-prefix=LLVM
; RUN: llvm-spirv %s -o %t.plain.spv
; RUN: llvm-spirv -to-text %t.plain.spv -o - | FileCheck %s --check-prefix=PLAIN --implicit-check-not=Extension

; SPIRV: Capability LongVectorEXT
; SPIRV: Constant [[#]] [[#LANES:]] 5
; SPIRV: TypeVectorIdEXT [[#FIVE:]] [[#]] [[#LANES]]
; SPIRV-COUNT-5: ExtInst [[#]] [[#]] [[#]] sqrt
; COMPUTE: Capability VectorAnyINTEL
; LLVM: fadd <5 x float> %a, %a
; PLAIN-COUNT-5: FAdd
; PLAIN-COUNT-5: sqrt

target triple = "spir64-unknown-unknown"

define spir_func <5 x float> @root(<5 x float> %a) {
  %twice = fadd <5 x float> %a, %a
  %root = call <5 x float> @llvm.sqrt(<5 x float> %twice)
  ret <5 x float> %root
}
