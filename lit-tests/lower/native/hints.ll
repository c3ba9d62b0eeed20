; Assumptions, expectations and arithmetic fences come back with their extensions, and vanish without.

; RUN: llvm-spirv --spirv-ext=+SPV_KHR_expect_assume,+SPV_EXT_arithmetic_fence %s -o %t.spv
; RUN: llvm-spirv -to-text %t.spv -o - | FileCheck %s --check-prefix=SPIRV
; RUN: llvm-spirv -r %t.spv -o - | llvm-dis | FileCheck %s --check-prefix=LLVM
; RUN: llvm-spirv %s -o %t.plain.spv
; RUN: llvm-spirv -to-text %t.plain.spv -o - | FileCheck %s --check-prefix=PLAIN --implicit-check-not=Extension

; SPIRV: AssumeTrueKHR
; SPIRV: ExpectKHR
; SPIRV: ArithmeticFenceEXT
; LLVM: call void @llvm.assume(i1 %known)
; LLVM: %likely = call i1 @llvm.expect.i1(i1 %c, i1 true)
; LLVM: %fenced = call float @llvm.arithmetic.fence.f32(float %x)
; PLAIN: Label
; PLAIN-NEXT: Select
; PLAIN-NEXT: ReturnValue

target triple = "spir64-unknown-unknown"

define spir_func float @advise(i1 %known, i1 %c, float %x) {
  call void @llvm.assume(i1 %known)
  %likely = call i1 @llvm.expect.with.probability(i1 %c, i1 true, double 0.9)
  %fenced = call float @llvm.arithmetic.fence(float %x)
  %r = select i1 %likely, float %fenced, float 0.0
  ret float %r
}
