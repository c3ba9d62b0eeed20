; SPV_KHR_uniform_group_instructions.

; RUN: llvm-spirv %s --spirv-ext=+SPV_KHR_uniform_group_instructions -o %t.spv
; RUN: llvm-spirv -to-text %t.spv -o - | FileCheck %s --check-prefix=SPIRV
; RUN: llvm-spirv -r --spirv-target-env=CL2.0 %t.spv -o - | llvm-dis | FileCheck %s --check-prefix=LLVM
; RUN: expect-status 18 llvm-spirv %s -o %t.refused.spv | FileCheck %s --check-prefix=REFUSED

; REFUSED: SPV_KHR_uniform_group_instructions
; SPIRV: Extension "SPV_KHR_uniform_group_instructions"

target triple = "spir64"

define spir_func void @f(float %x, i32 %n) {
  ; SPIRV: GroupFMulKHR [[#]] [[#]] [[#]] 1
  ; LLVM: call {{.*}} @_Z29work_group_scan_inclusive_mulf(
  call spir_func float @_Z29work_group_scan_inclusive_mulf(float %x)
  ; SPIRV: GroupLogicalXorKHR [[#]] [[#]] [[#]] 0
  ; LLVM: call {{.*}} @_Z29work_group_reduce_logical_xori(
  call spir_func i32 @_Z29work_group_reduce_logical_xori(i32 %n)
  ret void
}

declare spir_func float @_Z29work_group_scan_inclusive_mulf(float)
declare spir_func i32 @_Z29work_group_reduce_logical_xori(i32)
