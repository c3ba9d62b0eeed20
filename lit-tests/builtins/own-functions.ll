; A function that only resembles a built-in stays a function, in both directions.

; RUN: llvm-spirv %s -o %t.spv
; RUN: llvm-spirv -r %t.spv -o - | llvm-dis | FileCheck %s

target triple = "spir64"

; The instruction must not become a call of the function that contains it.
; CHECK: define spir_func float @_Z4fabsf(
; CHECK: call spir_func float @_Z16__spirv_ocl_fabsf(
define spir_func float @_Z4fabsf(float %x) {
  %y = call spir_func float @_Z16__spirv_ocl_fabsf(float %x)
  ret float %y
}

; CHECK: define internal spir_func float @_Z4sqrtf.local(
; CHECK: call spir_func float @_Z4sqrtf(
define internal spir_func float @_Z4sqrtf(float %x) {
  %y = call spir_func float @_Z16__spirv_ocl_sqrtf(float %x)
  ret float %y
}

; CHECK-LABEL: @caller(
define spir_func void @caller(float %x, i32 %n, ptr %p) {
  ; CHECK: @_Z4sqrtf.local(
  call spir_func float @_Z4sqrtf(float %x)
  ; CHECK: @_Z3miniii(
  call spir_func i32 @_Z3miniii(i32 %n, i32 %n, i32 %n)
  ; CHECK: @_Z3cos7complex(
  call spir_func float @_Z3cos7complex(ptr %p)
  ; CHECK: @_ZN4mine3sinEf(
  call spir_func float @_ZN4mine3sinEf(float %x)
  ; CHECK: @tan(
  call spir_func float @tan(float %x)
  ret void
}

declare spir_func float @_Z16__spirv_ocl_fabsf(float)
declare spir_func float @_Z16__spirv_ocl_sqrtf(float)
declare spir_func i32 @_Z3miniii(i32, i32, i32)
declare spir_func float @_Z3cos7complex(ptr)
declare spir_func float @_ZN4mine3sinEf(float)
declare spir_func float @tan(float)
