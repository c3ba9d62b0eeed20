; SPV_INTEL_int4 keeps i4, and no other odd width.

; RUN: llvm-spirv --spirv-ext=+SPV_INTEL_int4 %s -o %t.spv
; RUN: llvm-spirv -to-text %t.spv -o - | FileCheck %s --check-prefix=SPIRV
; RUN: llvm-spirv -r %t.spv -o - | llvm-dis | FileCheck %s --check-prefix=LLVM
; RUN: llvm-spirv %s -o %t.plain.spv
; RUN: llvm-spirv -to-text %t.plain.spv -o - | FileCheck %s --check-prefix=PLAIN --implicit-check-not=Extension

; SPIRV: Extension "SPV_INTEL_int4"
; SPIRV: TypeInt [[#]] 4 0
; LLVM: define spir_func i4 @narrow(i8
; PLAIN: TypeInt [[#I8:]] 8 0
; PLAIN: TypeFunction [[#]] [[#I8]] [[#I8]]

target triple = "spir64-unknown-unknown"

define spir_func i4 @narrow(i5 %a) {
  %low = trunc i5 %a to i4
  ret i4 %low
}
