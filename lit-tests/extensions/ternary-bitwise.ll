; SPV_INTEL_ternary_bitwise_function.

; RUN: llvm-spirv %s --spirv-ext=+SPV_INTEL_ternary_bitwise_function -o %t.spv
; RUN: llvm-spirv -to-text %t.spv -o - | FileCheck %s --check-prefix=SPIRV
; RUN: llvm-spirv -r --spirv-target-env=CL2.0 %t.spv -o - | llvm-dis | FileCheck %s --check-prefix=LLVM
; RUN: expect-status 18 llvm-spirv %s -o %t.refused.spv | FileCheck %s --check-prefix=REFUSED

; REFUSED: SPV_INTEL_ternary_bitwise_function
; SPIRV: Extension "SPV_INTEL_ternary_bitwise_function"

target triple = "spir64"

define spir_func void @f(i32 %n) {
  ; SPIRV: BitwiseFunctionINTEL
  ; LLVM: call {{.*}} @_Z28__spirv_BitwiseFunctionINTELiiii(
  call spir_func i32 @_Z28__spirv_BitwiseFunctionINTELiiii(i32 %n, i32 %n, i32 %n, i32 150)
  ret void
}

declare spir_func i32 @_Z28__spirv_BitwiseFunctionINTELiiii(i32, i32, i32, i32)
