; SPV_KHR_subgroup_rotate.

; RUN: llvm-spirv %s --spirv-ext=+SPV_KHR_subgroup_rotate -o %t.spv
; RUN: llvm-spirv -to-text %t.spv -o - | FileCheck %s --check-prefix=SPIRV
; RUN: llvm-spirv -r --spirv-target-env=CL2.0 %t.spv -o - | llvm-dis | FileCheck %s --check-prefix=LLVM
; RUN: expect-status 18 llvm-spirv %s -o %t.refused.spv | FileCheck %s --check-prefix=REFUSED

; REFUSED: SPV_KHR_subgroup_rotate
; SPIRV: Extension "SPV_KHR_subgroup_rotate"

target triple = "spir64"

define spir_func void @f(float %x) {
  ; SPIRV: 6 GroupNonUniformRotateKHR
  ; LLVM: call {{.*}} @_Z16sub_group_rotatefi(
  call spir_func float @_Z16sub_group_rotatefi(float %x, i32 1)
  ; SPIRV: 7 GroupNonUniformRotateKHR
  ; LLVM: call {{.*}} @_Z26sub_group_clustered_rotatefij(
  call spir_func float @_Z26sub_group_clustered_rotatefij(float %x, i32 1, i32 4)
  ret void
}

declare spir_func float @_Z16sub_group_rotatefi(float, i32)
declare spir_func float @_Z26sub_group_clustered_rotatefij(float, i32, i32)
