; SPV_INTEL_media_block_io.

; RUN: llvm-spirv %s --spirv-ext=+SPV_INTEL_media_block_io -o %t.spv
; RUN: llvm-spirv -to-text %t.spv -o - | FileCheck %s --check-prefix=SPIRV
; RUN: llvm-spirv -r --spirv-target-env=CL2.0 %t.spv -o - | llvm-dis | FileCheck %s --check-prefix=LLVM
; RUN: expect-status 18 llvm-spirv %s -o %t.refused.spv | FileCheck %s --check-prefix=REFUSED

; REFUSED: SPV_INTEL_media_block_io
; SPIRV: Extension "SPV_INTEL_media_block_io"

target triple = "spir64"

define spir_func void @f(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 2) %image, <2 x i32> %at) {
  ; SPIRV: SubgroupImageMediaBlockReadINTEL
  ; LLVM: call {{.*}} @_Z36intel_sub_group_media_block_read_uc2Dv2_iii14ocl_image2d_rw(
  %block = call spir_func <2 x i8> @_Z36intel_sub_group_media_block_read_uc2Dv2_iii14ocl_image2d_rw(<2 x i32> %at, i32 2, i32 16, target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 2) %image)
  ; SPIRV: SubgroupImageMediaBlockWriteINTEL
  ; LLVM: call {{.*}} @_Z37intel_sub_group_media_block_write_uc2Dv2_iiiDv2_h14ocl_image2d_rw(
  call spir_func void @_Z37intel_sub_group_media_block_write_uc2Dv2_iiiDv2_h14ocl_image2d_rw(<2 x i32> %at, i32 2, i32 16, <2 x i8> %block, target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 2) %image)
  ret void
}

declare spir_func <2 x i8> @_Z36intel_sub_group_media_block_read_uc2Dv2_iii14ocl_image2d_rw(<2 x i32>, i32, i32, target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 2))
declare spir_func void @_Z37intel_sub_group_media_block_write_uc2Dv2_iiiDv2_h14ocl_image2d_rw(<2 x i32>, i32, i32, <2 x i8>, target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 2))
