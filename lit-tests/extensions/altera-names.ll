; An FPGA extension is declared under the name by which it was allowed, and read under either.
; RUN: llvm-spirv %s --spirv-ext=+SPV_ALTERA_arbitrary_precision_integers -o %t.spv
; RUN: spirv-dis %t.spv | FileCheck %s --check-prefix=ALTERA --implicit-check-not=OpExtension
; RUN: llvm-spirv -r -S %t.spv -o - | FileCheck %s --check-prefix=LLVM
; RUN: expect-status 10 llvm-spirv -r %t.spv --spirv-ext=-SPV_INTEL_arbitrary_precision_integers -o %t.bc
; RUN: llvm-spirv %s --spirv-ext=+SPV_ALTERA_arbitrary_precision_integers,+all -o %t.spv
; RUN: spirv-dis %t.spv | FileCheck %s --check-prefix=INTEL --implicit-check-not=OpExtension
; RUN: llvm-spirv --spirv-ext=help | grep -c ^SPV_ALTERA_ | FileCheck %s --check-prefix=LISTED

; ALTERA: OpExtension "SPV_ALTERA_arbitrary_precision_integers"
; INTEL: OpExtension "SPV_INTEL_arbitrary_precision_integers"
; LLVM: add i21
; LISTED: {{^20$}}

target triple = "spir64-unknown-unknown"

define spir_func i21 @twice(i21 %x) {
  %y = add i21 %x, %x
  ret i21 %y
}
