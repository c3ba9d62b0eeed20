; Flags on a negation or a comparison need SPIR-V 1.6, which they get only where it was named.
; RUN: llvm-spirv %s -o %t.spv
; RUN: spirv-dis %t.spv | FileCheck %s --check-prefix=DEFAULT --implicit-check-not=FPFastMathMode
; RUN: llvm-spirv %s --spirv-max-version=1.6 -o %t.spv
; RUN: spirv-dis %t.spv | FileCheck %s --check-prefix=NAMED

; DEFAULT: Version: 1.0
; NAMED: Version: 1.6
; NAMED: OpDecorate %negated FPFastMathMode NSZ
; NAMED: OpDecorate %below FPFastMathMode NotNaN

target triple = "spir64-unknown-unknown"

define spir_func i1 @is_below(float %a, float %b) {
  %negated = fneg nsz float %a
  %below = fcmp nnan olt float %negated, %b
  ret i1 %below
}
