; A kernel may fuse only if every addition that it can reach permits it.
; RUN: llvm-spirv %s -o %t.spv
; RUN: spirv-dis %t.spv | FileCheck %s --check-prefixes=CHECK,STRICT --implicit-check-not=ContractionOff
; RUN: llvm-spirv %s --spirv-fp-contract=off -o %t.spv
; RUN: spirv-dis %t.spv | FileCheck %s --check-prefixes=CHECK,STRICT,ALL
; RUN: llvm-spirv %s --spirv-fp-contract=fast -o %t.spv
; RUN: spirv-dis %t.spv | FileCheck %s --implicit-check-not=ContractionOff

; CHECK: OpEntryPoint Kernel %[[#DEEP:]] "deep"
; CHECK: OpEntryPoint Kernel %[[#UNKNOWN:]] "unknown"
; CHECK: OpEntryPoint Kernel %[[#FREE:]] "free"
; STRICT: OpExecutionMode %[[#DEEP]] ContractionOff
; STRICT: OpExecutionMode %[[#UNKNOWN]] ContractionOff
; ALL: OpExecutionMode %[[#FREE]] ContractionOff

target triple = "spir64"

declare spir_func void @elsewhere()
declare spir_func float @_Z4sqrtf(float)

define spir_kernel void @deep(float %x) {
  call spir_func void @middle(float %x)
  ret void
}

define spir_func void @middle(float %x) {
  call spir_func void @exact(float %x)
  ret void
}

define spir_func void @exact(float %x) {
  %y = fsub float %x, 1.0
  ret void
}

define spir_kernel void @unknown() {
  call spir_func void @elsewhere()
  ret void
}

define spir_kernel void @free(float %x) {
  %root = call spir_func float @_Z4sqrtf(float %x)
  %y = fadd contract float %root, 1.0
  ret void
}
