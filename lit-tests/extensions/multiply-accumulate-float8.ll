; SPV_INTEL_subgroup_matrix_multiply_accumulate_float8.
; spirv-val does not know its operand bits.

; RUN: env NO_SPIRV_VAL=1 llvm-spirv %s --spirv-ext=+SPV_INTEL_subgroup_matrix_multiply_accumulate,+SPV_INTEL_subgroup_matrix_multiply_accumulate_float8 -o %t.spv
; RUN: llvm-spirv -to-text %t.spv -o - | FileCheck %s --check-prefix=SPIRV
; RUN: llvm-spirv -r --spirv-target-env=CL2.0 %t.spv -o - | llvm-dis | FileCheck %s --check-prefix=LLVM
; RUN: expect-status 18 llvm-spirv %s --spirv-ext=+SPV_INTEL_subgroup_matrix_multiply_accumulate -o %t.refused.spv | FileCheck %s --check-prefix=REFUSED

; REFUSED: SPV_INTEL_subgroup_matrix_multiply_accumulate_float8
; SPIRV: Extension "SPV_INTEL_subgroup_matrix_multiply_accumulate_float8"

target triple = "spir64"

define spir_func void @f(i32 %a, <8 x i32> %b, float %c) {
  ; SPIRV: SubgroupMatrixMultiplyAccumulateINTEL [[#]] [[#]] [[#]] [[#]] [[#]] [[#]] 49152
  ; LLVM: call {{.*}} @_Z45__spirv_SubgroupMatrixMultiplyAccumulateINTELiiDv8_ifi(
  call spir_func float @_Z45__spirv_SubgroupMatrixMultiplyAccumulateINTELiiDv8_ifi(i32 16, i32 %a, <8 x i32> %b, float %c, i32 49152)
  ret void
}

declare spir_func float @_Z45__spirv_SubgroupMatrixMultiplyAccumulateINTELiiDv8_ifi(i32, i32, <8 x i32>, float, i32)
