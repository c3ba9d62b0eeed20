; SPV_INTEL_rounded_divide_sqrt.

; RUN: llvm-spirv %s --spirv-ext=+SPV_INTEL_rounded_divide_sqrt -o %t.spv
; RUN: llvm-spirv -r --spirv-target-env=SPV-IR %t.spv -o - | llvm-dis | FileCheck %s
; RUN: llvm-spirv -r %t.spv -o - | llvm-dis | FileCheck %s

target triple = "spir64"

; CHECK: fdiv float %a, %b, !spirv.Decorations ![[#LIST:]]
; CHECK: ![[#LIST]] = !{![[#UPWARD:]]}
; CHECK: ![[#UPWARD]] = !{i32 39, i32 2}
define spir_func float @divide(float %a, float %b) {
  %up = call float @llvm.experimental.constrained.fdiv.f32(float %a, float %b, metadata !"round.upward", metadata !"fpexcept.strict")
  ret float %up
}
