; SPV_INTEL_subgroups.

; RUN: llvm-spirv %s --spirv-ext=+SPV_INTEL_subgroups -o %t.spv
; RUN: llvm-spirv -to-text %t.spv -o - | FileCheck %s --check-prefix=SPIRV
; RUN: llvm-spirv -r --spirv-target-env=CL2.0 %t.spv -o - | llvm-dis | FileCheck %s --check-prefix=LLVM
; RUN: expect-status 18 llvm-spirv %s -o %t.refused.spv | FileCheck %s --check-prefix=REFUSED

; REFUSED: SPV_INTEL_subgroups
; SPIRV: Extension "SPV_INTEL_subgroups"

target triple = "spir64"

define spir_func void @f(ptr addrspace(1) %p, float %x, target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) %image, <2 x i32> %at) {
  ; SPIRV: SubgroupShuffleDownINTEL
  ; LLVM: call {{.*}} @_Z28intel_sub_group_shuffle_downffj(
  call spir_func float @_Z28intel_sub_group_shuffle_downffj(float %x, float %x, i32 1)
  ; SPIRV: SubgroupBlockReadINTEL
  ; LLVM: call {{.*}} @_Z30intel_sub_group_block_read_us4PU3AS1Kt(
  %block = call spir_func <4 x i16> @_Z30intel_sub_group_block_read_us4PU3AS1Kt(ptr addrspace(1) %p)
  ; SPIRV: SubgroupBlockWriteINTEL
  ; LLVM: call {{.*}} @_Z31intel_sub_group_block_write_us4PU3AS1tDv4_t(
  call spir_func void @_Z31intel_sub_group_block_write_us4PU3AS1tDv4_t(ptr addrspace(1) %p, <4 x i16> %block)
  ; SPIRV: SubgroupImageBlockReadINTEL
  ; LLVM: call {{.*}} @_Z26intel_sub_group_block_read14ocl_image2d_roDv2_i(
  call spir_func i32 @_Z29intel_sub_group_block_read_ui14ocl_image2d_roDv2_i(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) %image, <2 x i32> %at)
  ret void
}

declare spir_func float @_Z28intel_sub_group_shuffle_downffj(float, float, i32)
declare spir_func <4 x i16> @_Z30intel_sub_group_block_read_us4PU3AS1Kt(ptr addrspace(1))
declare spir_func void @_Z31intel_sub_group_block_write_us4PU3AS1tDv4_t(ptr addrspace(1), <4 x i16>)
declare spir_func i32 @_Z29intel_sub_group_block_read_ui14ocl_image2d_roDv2_i(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0), <2 x i32>)
