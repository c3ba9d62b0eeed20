; SPV_KHR_cooperative_matrix.

; RUN: llvm-spirv %s --spirv-ext=+SPV_KHR_cooperative_matrix -o %t.spv
; RUN: llvm-spirv -to-text %t.spv -o - | FileCheck %s --check-prefix=SPIRV
; RUN: llvm-spirv -r --spirv-target-env=CL2.0 %t.spv -o - | llvm-dis | FileCheck %s --check-prefix=LLVM
; RUN: expect-status 18 llvm-spirv %s -o %t.refused.spv | FileCheck %s --check-prefix=REFUSED

; REFUSED: SPV_KHR_cooperative_matrix
; SPIRV: Extension "SPV_KHR_cooperative_matrix"

target triple = "spir64"

define spir_func void @f(ptr addrspace(1) %p) {
  ; SPIRV: CooperativeMatrixLoadKHR
  ; LLVM: call {{.*}} @_Z85__spirv_CooperativeMatrixLoadKHR_RPU3AS143__spirv_CooperativeMatrixKHR__float_3_8_8_2PU3AS1fii(
  %matrix = call spir_func target("spirv.CooperativeMatrixKHR", float, 3, 8, 8, 2) @_Z32__spirv_CooperativeMatrixLoadKHRPU3AS1fii(ptr addrspace(1) %p, i32 0, i32 8)
  ; SPIRV: CooperativeMatrixLengthKHR
  ; LLVM: call {{.*}} @_Z34__spirv_CooperativeMatrixLengthKHRPU3AS143__spirv_CooperativeMatrixKHR__float_3_8_8_2(
  call spir_func i32 @_Z34__spirv_CooperativeMatrixLengthKHRPU3AS143__spirv_CooperativeMatrixKHR__float_3_8_8_2(target("spirv.CooperativeMatrixKHR", float, 3, 8, 8, 2) %matrix)
  ; SPIRV: FNegate
  ; LLVM: call {{.*}} @_Z15__spirv_FNegatePU3AS143__spirv_CooperativeMatrixKHR__float_3_8_8_2(
  %negated = call spir_func target("spirv.CooperativeMatrixKHR", float, 3, 8, 8, 2) @_Z15__spirv_FNegatePU3AS143__spirv_CooperativeMatrixKHR__float_3_8_8_2(target("spirv.CooperativeMatrixKHR", float, 3, 8, 8, 2) %matrix)
  ; SPIRV: CooperativeMatrixStoreKHR
  ; LLVM: call {{.*}} @_Z33__spirv_CooperativeMatrixStoreKHRPU3AS1fPU3AS143__spirv_CooperativeMatrixKHR__float_3_8_8_2ii(
  call spir_func void @_Z33__spirv_CooperativeMatrixStoreKHRPU3AS1fPU3AS143__spirv_CooperativeMatrixKHR__float_3_8_8_2ii(ptr addrspace(1) %p, target("spirv.CooperativeMatrixKHR", float, 3, 8, 8, 2) %negated, i32 0, i32 8)
  ret void
}

declare spir_func target("spirv.CooperativeMatrixKHR", float, 3, 8, 8, 2) @_Z32__spirv_CooperativeMatrixLoadKHRPU3AS1fii(ptr addrspace(1), i32, i32)
declare spir_func i32 @_Z34__spirv_CooperativeMatrixLengthKHRPU3AS143__spirv_CooperativeMatrixKHR__float_3_8_8_2(target("spirv.CooperativeMatrixKHR", float, 3, 8, 8, 2))
declare spir_func target("spirv.CooperativeMatrixKHR", float, 3, 8, 8, 2) @_Z15__spirv_FNegatePU3AS143__spirv_CooperativeMatrixKHR__float_3_8_8_2(target("spirv.CooperativeMatrixKHR", float, 3, 8, 8, 2))
declare spir_func void @_Z33__spirv_CooperativeMatrixStoreKHRPU3AS1fPU3AS143__spirv_CooperativeMatrixKHR__float_3_8_8_2ii(ptr addrspace(1), target("spirv.CooperativeMatrixKHR", float, 3, 8, 8, 2), i32, i32)
