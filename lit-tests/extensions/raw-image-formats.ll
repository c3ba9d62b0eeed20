; SPV_EXT_image_raw10_raw12.

; RUN: llvm-spirv %s --spirv-ext=+SPV_EXT_image_raw10_raw12 -o %t.spv
; RUN: llvm-spirv -to-text %t.spv -o - | FileCheck %s --check-prefix=SPIRV
; RUN: llvm-spirv -r --spirv-target-env=CL2.0 %t.spv -o - | llvm-dis | FileCheck %s --check-prefix=LLVM
; RUN: expect-status 18 llvm-spirv %s -o %t.refused.spv | FileCheck %s --check-prefix=REFUSED

; REFUSED: SPV_EXT_image_raw10_raw12
; SPIRV: Extension "SPV_EXT_image_raw10_raw12"

target triple = "spir64"

define spir_func void @f(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) %image) {
  ; SPIRV: ImageQueryFormat
  ; LLVM: call {{.*}} @_Z27get_image_channel_data_type14ocl_image2d_ro(
  %type = call spir_func i32 @_Z27get_image_channel_data_type14ocl_image2d_ro(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) %image)
  ; LLVM: icmp eq i32 %type, 4324
  %is_raw12 = icmp eq i32 %type, 4324
  ret void
}

declare spir_func i32 @_Z27get_image_channel_data_type14ocl_image2d_ro(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0))
