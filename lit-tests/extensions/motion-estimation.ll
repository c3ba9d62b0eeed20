; SPV_INTEL_device_side_avc_motion_estimation.
; spirv-val does not take its types for declarations of types.

; RUN: env NO_SPIRV_VAL=1 llvm-spirv %s --spirv-ext=+SPV_INTEL_device_side_avc_motion_estimation -o %t.spv
; RUN: llvm-spirv -to-text %t.spv -o - | FileCheck %s --check-prefix=SPIRV
; RUN: llvm-spirv -r --spirv-target-env=CL2.0 %t.spv -o - | llvm-dis | FileCheck %s --check-prefix=LLVM
; RUN: expect-status 18 llvm-spirv %s -o %t.refused.spv | FileCheck %s --check-prefix=REFUSED

; REFUSED: SPV_INTEL_device_side_avc_motion_estimation
; SPIRV: Extension "SPV_INTEL_device_side_avc_motion_estimation"

target triple = "spir64"

define spir_func void @f(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) %image, target("spirv.Sampler") %sampler, <2 x i16> %at) {
  ; SPIRV: SubgroupAvcImeInitializeINTEL
  ; LLVM: call {{.*}} @_Z34intel_sub_group_avc_ime_initializeDv2_thh(
  %first = call spir_func target("spirv.AvcImePayloadINTEL") @_Z34intel_sub_group_avc_ime_initializeDv2_thh(<2 x i16> %at, i8 0, i8 1)
  ; SPIRV: SubgroupAvcImeConvertToMcePayloadINTEL
  ; SPIRV-NEXT: SubgroupAvcMceSetAcOnlyHaarINTEL
  ; SPIRV-NEXT: SubgroupAvcMceConvertToImePayloadINTEL
  ; LLVM: call {{.*}} @_Z40intel_sub_group_avc_mce_set_ac_only_haar37ocl_intel_sub_group_avc_mce_payload_t(
  %second = call spir_func target("spirv.AvcImePayloadINTEL") @_Z40intel_sub_group_avc_ime_set_ac_only_haar37ocl_intel_sub_group_avc_ime_payload_t(target("spirv.AvcImePayloadINTEL") %first)
  ; SPIRV: VmeImageINTEL
  ; SPIRV: SubgroupAvcImeEvaluateWithSingleReferenceINTEL
  ; LLVM: call {{.*}} @_Z54intel_sub_group_avc_ime_evaluate_with_single_reference14ocl_image2d_roS_11ocl_sampler37ocl_intel_sub_group_avc_ime_payload_t(
  call spir_func target("spirv.AvcImeResultINTEL") @_Z54intel_sub_group_avc_ime_evaluate_with_single_reference14ocl_image2d_roS_11ocl_sampler37ocl_intel_sub_group_avc_ime_payload_t(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) %image, target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) %image, target("spirv.Sampler") %sampler, target("spirv.AvcImePayloadINTEL") %second)
  ret void
}

declare spir_func target("spirv.AvcImePayloadINTEL") @_Z34intel_sub_group_avc_ime_initializeDv2_thh(<2 x i16>, i8, i8)
declare spir_func target("spirv.AvcImePayloadINTEL") @_Z40intel_sub_group_avc_ime_set_ac_only_haar37ocl_intel_sub_group_avc_ime_payload_t(target("spirv.AvcImePayloadINTEL"))
declare spir_func target("spirv.AvcImeResultINTEL") @_Z54intel_sub_group_avc_ime_evaluate_with_single_reference14ocl_image2d_roS_11ocl_sampler37ocl_intel_sub_group_avc_ime_payload_t(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0), target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0), target("spirv.Sampler"), target("spirv.AvcImePayloadINTEL"))
