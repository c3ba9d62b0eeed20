; SPV_INTEL_split_barrier.

; RUN: llvm-spirv %s --spirv-ext=+SPV_INTEL_split_barrier -o %t.spv
; RUN: llvm-spirv -to-text %t.spv -o - | FileCheck %s --check-prefix=SPIRV
; RUN: llvm-spirv -r --spirv-target-env=CL2.0 %t.spv -o - | llvm-dis | FileCheck %s --check-prefix=LLVM
; RUN: expect-status 18 llvm-spirv %s -o %t.refused.spv | FileCheck %s --check-prefix=REFUSED

; REFUSED: SPV_INTEL_split_barrier
; SPIRV: Extension "SPV_INTEL_split_barrier"

target triple = "spir64"

define spir_func void @f() {
  ; SPIRV: ControlBarrierArriveINTEL
  ; LLVM: call {{.*}} @_Z31intel_work_group_barrier_arrivej12memory_scope(
  call spir_func void @_Z31intel_work_group_barrier_arrivej12memory_scope(i32 1, i32 2)
  ; SPIRV: ControlBarrierWaitINTEL
  ; LLVM: call {{.*}} @_Z29intel_work_group_barrier_waitj12memory_scope(
  call spir_func void @_Z29intel_work_group_barrier_waitj(i32 1)
  ret void
}

declare spir_func void @_Z31intel_work_group_barrier_arrivej12memory_scope(i32, i32)
declare spir_func void @_Z29intel_work_group_barrier_waitj(i32)
