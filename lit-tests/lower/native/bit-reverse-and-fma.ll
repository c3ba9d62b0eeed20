; Each has an instruction of its own with its extension.

; RUN: llvm-spirv --spirv-ext=+SPV_KHR_bit_instructions,+SPV_KHR_fma %s -o %t.spv
; RUN: llvm-spirv -to-text %t.spv -o - | FileCheck %s --check-prefix=SPIRV
; RUN: llvm-spirv -r %t.spv -o - | llvm-dis | FileCheck %s --check-prefix=LLVM
; RUN: llvm-spirv %s -o %t.plain.spv
; RUN: llvm-spirv -to-text %t.plain.spv -o - | FileCheck %s --check-prefix=PLAIN --implicit-check-not=Extension

; SPIRV: BitReverse
; SPIRV: FmaKHR
; LLVM: %reversed = call i32 @llvm.bitreverse.i32(i32 %bits)
; LLVM: %r = call float @llvm.fma.f32(float %x, float %x, float %y)
; PLAIN: FunctionCall
; PLAIN: ExtInst [[#]] [[#]] [[#]] fma

target triple = "spir64-unknown-unknown"

define spir_func float @mix(i32 %bits, float %y) {
  %reversed = call i32 @llvm.bitreverse(i32 %bits)
  %x = bitcast i32 %reversed to float
  %r = call float @llvm.fma(float %x, float %x, float %y)
  ret float %r
}
