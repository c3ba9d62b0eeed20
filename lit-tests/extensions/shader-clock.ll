; SPV_KHR_shader_clock.

; RUN: llvm-spirv %s --spirv-ext=+SPV_KHR_shader_clock -o %t.spv
; RUN: llvm-spirv -to-text %t.spv -o - | FileCheck %s --check-prefix=SPIRV
; RUN: llvm-spirv -r --spirv-target-env=CL2.0 %t.spv -o - | llvm-dis | FileCheck %s --check-prefix=LLVM
; RUN: expect-status 18 llvm-spirv %s -o %t.refused.spv | FileCheck %s --check-prefix=REFUSED

; REFUSED: SPV_KHR_shader_clock
; SPIRV: Extension "SPV_KHR_shader_clock"

target triple = "spir64"

define spir_func void @f() {
  ; SPIRV: ReadClockKHR
  ; LLVM: call {{.*}} @_Z17clock_read_devicev(
  call spir_func i64 @_Z17clock_read_devicev()
  ; SPIRV: ReadClockKHR
  ; LLVM: call {{.*}} @_Z25clock_read_hilo_sub_groupv(
  call spir_func <2 x i32> @_Z25clock_read_hilo_sub_groupv()
  ret void
}

declare spir_func i64 @_Z17clock_read_devicev()
declare spir_func <2 x i32> @_Z25clock_read_hilo_sub_groupv()
