; SPV_KHR_integer_dot_product.

; RUN: llvm-spirv %s --spirv-max-version=1.5 --spirv-ext=+SPV_KHR_integer_dot_product -o %t.spv
; RUN: llvm-spirv -to-text %t.spv -o - | FileCheck %s --check-prefix=SPIRV
; RUN: llvm-spirv -r --spirv-target-env=CL2.0 %t.spv -o - | llvm-dis | FileCheck %s --check-prefix=LLVM
; RUN: expect-status 18 llvm-spirv %s --spirv-max-version=1.5 -o %t.refused.spv | FileCheck %s --check-prefix=REFUSED

; REFUSED: SPV_KHR_integer_dot_product
; SPIRV: Capability DotProductInput4x8BitPackedKHR
; SPIRV: Extension "SPV_KHR_integer_dot_product"

target triple = "spir64"

define spir_func void @f(<4 x i8> %unsigned, <4 x i8> %signed, i32 %packed) {
  ; SPIRV: SUDotKHR
  ; LLVM: call {{.*}} @_Z3dotDv4_cDv4_h(<4 x i8> %signed, <4 x i8> %unsigned)
  call spir_func i32 @_Z3dotDv4_hDv4_c(<4 x i8> %unsigned, <4 x i8> %signed)
  ; SPIRV: UDotAccSatKHR
  ; LLVM: call {{.*}} @_Z29dot_acc_sat_4x8packed_uu_uintjjj(
  call spir_func i32 @_Z29dot_acc_sat_4x8packed_uu_uintjjj(i32 %packed, i32 %packed, i32 1)
  ret void
}

declare spir_func i32 @_Z3dotDv4_hDv4_c(<4 x i8>, <4 x i8>)
declare spir_func i32 @_Z29dot_acc_sat_4x8packed_uu_uintjjj(i32, i32, i32)
