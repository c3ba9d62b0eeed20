; Odd integers stay as they are where the extension is allowed. Their intrinsics are still expanded.

; RUN: env NO_SPIRV_VAL=1 llvm-spirv --spirv-ext=+SPV_INTEL_arbitrary_precision_integers %s -o %t.spv
; RUN: llvm-spirv -to-text %t.spv -o - | FileCheck %s --check-prefix=SPIRV
; RUN: llvm-spirv -r %t.spv -o - | llvm-dis | FileCheck %s --check-prefix=LLVM
; RUN: llvm-spirv %s -o %t.plain.spv
; RUN: llvm-spirv -to-text %t.plain.spv -o - | FileCheck %s --check-prefix=PLAIN --implicit-check-not=Extension

; SPIRV: Extension "SPV_INTEL_arbitrary_precision_integers"
; SPIRV: TypeInt [[#I24:]] 24 0
; SPIRV: IMul [[#I24]]
; LLVM: mul i24 %a, %b
; LLVM: zext i24 %product to i32
; PLAIN: Constant [[#I32:]] [[#MASK:]] 16777215
; PLAIN: IMul [[#I32]] [[#PRODUCT:]]
; PLAIN-NEXT: BitwiseAnd [[#I32]] [[#]] [[#PRODUCT]] [[#MASK]]

target triple = "spir64-unknown-unknown"

define spir_func i24 @ones_of_product(i24 %a, i24 %b) {
  %product = mul i24 %a, %b
  %ones = call i24 @llvm.ctpop(i24 %product)
  ret i24 %ones
}
