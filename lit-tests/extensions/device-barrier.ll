; SPV_INTEL_device_barrier.

; RUN: llvm-spirv %s --spirv-ext=+SPV_INTEL_device_barrier -o %t.spv
; RUN: llvm-spirv -to-text %t.spv -o - | FileCheck %s --check-prefix=SPIRV
; RUN: llvm-spirv -r --spirv-target-env=CL2.0 %t.spv -o - | llvm-dis | FileCheck %s --check-prefix=LLVM
; RUN: expect-status 18 llvm-spirv %s -o %t.refused.spv | FileCheck %s --check-prefix=REFUSED

; REFUSED: SPV_INTEL_device_barrier
; SPIRV: Capability DeviceBarrierINTEL
; SPIRV: Extension "SPV_INTEL_device_barrier"

target triple = "spir64"

define spir_func void @f() {
  ; SPIRV: Load
  ; LLVM: call {{.*}} @_Z38__spirv_BuiltInDeviceBarrierValidINTELv(
  call spir_func i1 @_Z38__spirv_BuiltInDeviceBarrierValidINTELv()
  ; SPIRV: ControlBarrier
  ; LLVM: call {{.*}} @_Z22__spirv_ControlBarrieriii(
  call spir_func void @_Z22__spirv_ControlBarrieriii(i32 1, i32 1, i32 520)
  ret void
}

declare spir_func i1 @_Z38__spirv_BuiltInDeviceBarrierValidINTELv()
declare spir_func void @_Z22__spirv_ControlBarrieriii(i32, i32, i32)
