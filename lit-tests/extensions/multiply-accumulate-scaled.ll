; SPV_INTEL_subgroup_scaled_matrix_multiply_accumulate.

; RUN: llvm-spirv %s --spirv-ext=+SPV_INTEL_subgroup_matrix_multiply_accumulate,+SPV_INTEL_subgroup_scaled_matrix_multiply_accumulate -o %t.spv
; RUN: llvm-spirv -to-text %t.spv -o - | FileCheck %s --check-prefix=SPIRV
; RUN: llvm-spirv -r --spirv-target-env=CL2.0 %t.spv -o - | llvm-dis | FileCheck %s --check-prefix=LLVM
; RUN: expect-status 18 llvm-spirv %s --spirv-ext=+SPV_INTEL_subgroup_matrix_multiply_accumulate -o %t.refused.spv | FileCheck %s --check-prefix=REFUSED

; REFUSED: SPV_INTEL_subgroup_scaled_matrix_multiply_accumulate
; SPIRV: Extension "SPV_INTEL_subgroup_scaled_matrix_multiply_accumulate"

target triple = "spir64"

define spir_func void @f(i32 %a, <8 x i32> %b, float %c, i8 %scale) {
  ; SPIRV: SubgroupScaledMatrixMultiplyAccumulateINTEL
  ; LLVM: call {{.*}} @_Z51__spirv_SubgroupScaledMatrixMultiplyAccumulateINTELiiDv8_ifcci(
  call spir_func float @_Z51__spirv_SubgroupScaledMatrixMultiplyAccumulateINTELiiDv8_ifcci(i32 16, i32 %a, <8 x i32> %b, float %c, i8 %scale, i8 %scale, i32 3145728)
  ret void
}

declare spir_func float @_Z51__spirv_SubgroupScaledMatrixMultiplyAccumulateINTELiiDv8_ifcci(i32, i32, <8 x i32>, float, i8, i8, i32)
