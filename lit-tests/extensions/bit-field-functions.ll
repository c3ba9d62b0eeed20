; SPV_KHR_bit_instructions.

; RUN: llvm-spirv %s --spirv-ext=+SPV_KHR_bit_instructions -o %t.spv
; RUN: llvm-spirv -to-text %t.spv -o - | FileCheck %s --check-prefix=SPIRV
; RUN: llvm-spirv -r --spirv-target-env=CL2.0 %t.spv -o - | llvm-dis | FileCheck %s --check-prefix=LLVM
; RUN: expect-status 18 llvm-spirv %s -o %t.refused.spv | FileCheck %s --check-prefix=REFUSED

; REFUSED: SPV_KHR_bit_instructions
; SPIRV: Extension "SPV_KHR_bit_instructions"

target triple = "spir64"

define spir_func void @f(i32 %n) {
  ; SPIRV: BitFieldInsert
  ; LLVM: call {{.*}} @_Z15bitfield_insertiijj(
  call spir_func i32 @_Z15bitfield_insertiijj(i32 %n, i32 1, i32 4, i32 2)
  ; SPIRV: BitFieldUExtract
  ; LLVM: call {{.*}} @_Z25bitfield_extract_unsignedijj(
  call spir_func i32 @_Z25bitfield_extract_unsignedijj(i32 %n, i32 4, i32 2)
  ret void
}

declare spir_func i32 @_Z15bitfield_insertiijj(i32, i32, i32, i32)
declare spir_func i32 @_Z25bitfield_extract_unsignedijj(i32, i32, i32)
