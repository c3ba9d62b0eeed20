; Inline assembly. spirv-val has no place for its declarations.
; RUN: env NO_SPIRV_VAL=1 llvm-spirv %s --spirv-ext=+SPV_INTEL_inline_assembly -o %t.spv
; RUN: llvm-spirv -to-text %t.spv -o - | FileCheck %s --check-prefix=SPIRV
; RUN: llvm-spirv -r %t.spv -o - | llvm-dis | FileCheck %s --check-prefix=LLVM

target triple = "spir64-unknown-unknown"

; SPIRV: Decorate [[#ASM:]] SideEffectsINTEL
; SPIRV: AsmINTEL [[#]] [[#ASM]] [[#]] [[#]] "mix $0, $1" "=r,r,~{memory}"
; SPIRV: AsmCallINTEL [[#]] [[#]] [[#ASM]]

; LLVM: %mixed = call i32 asm sideeffect "mix $0, $1", "=r,r,~{memory}"(i32 %x)

define spir_func i32 @mix(i32 %x) {
  %mixed = call i32 asm sideeffect "mix $0, $1", "=r,r,~{memory}"(i32 %x)
  ret i32 %mixed
}
