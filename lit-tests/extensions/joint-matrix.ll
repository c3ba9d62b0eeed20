; SPV_INTEL_joint_matrix.

; RUN: llvm-spirv %s --spirv-ext=+SPV_KHR_cooperative_matrix,+SPV_INTEL_joint_matrix -o %t.spv
; RUN: llvm-spirv -to-text %t.spv -o - | FileCheck %s --check-prefix=SPIRV
; RUN: llvm-spirv -r --spirv-target-env=CL2.0 %t.spv -o - | llvm-dis | FileCheck %s --check-prefix=LLVM
; RUN: expect-status 18 llvm-spirv %s --spirv-ext=+SPV_KHR_cooperative_matrix -o %t.refused.spv | FileCheck %s --check-prefix=REFUSED

; REFUSED: SPV_INTEL_joint_matrix
; SPIRV: Extension "SPV_INTEL_joint_matrix"

target triple = "spir64"

define spir_func void @f(ptr addrspace(1) %p) {
  ; SPIRV: CooperativeMatrixConstructCheckedINTEL
  ; LLVM: call {{.*}} @_Z46__spirv_CooperativeMatrixConstructCheckedINTELiiiif(
  %matrix = call spir_func target("spirv.CooperativeMatrixKHR", float, 3, 8, 8, 2) @_Z46__spirv_CooperativeMatrixConstructCheckedINTELiiiif(i32 0, i32 0, i32 8, i32 8, float 1.0)
  ; SPIRV: CooperativeMatrixStoreOffsetINTEL
  ; LLVM: call {{.*}} @_Z41__spirv_CooperativeMatrixStoreOffsetINTELPU3AS1fiiPU3AS143__spirv_CooperativeMatrixKHR__float_3_8_8_2ii(
  call spir_func void @_Z41__spirv_CooperativeMatrixStoreOffsetINTELPU3AS1fiiPU3AS143__spirv_CooperativeMatrixKHR__float_3_8_8_2ii(ptr addrspace(1) %p, i32 1, i32 2, target("spirv.CooperativeMatrixKHR", float, 3, 8, 8, 2) %matrix, i32 0, i32 8)
  ret void
}

declare spir_func target("spirv.CooperativeMatrixKHR", float, 3, 8, 8, 2) @_Z46__spirv_CooperativeMatrixConstructCheckedINTELiiiif(i32, i32, i32, i32, float)
declare spir_func void @_Z41__spirv_CooperativeMatrixStoreOffsetINTELPU3AS1fiiPU3AS143__spirv_CooperativeMatrixKHR__float_3_8_8_2ii(ptr addrspace(1), i32, i32, target("spirv.CooperativeMatrixKHR", float, 3, 8, 8, 2), i32, i32)
