; A call of a built-in becomes the instruction that its argument types choose.
; RUN: llvm-spirv-rs %s --print-after=lower-builtins | FileCheck %s

; CHECK: %a = OpenCL.s_max i32, i32 %x, i32 1
; CHECK-NEXT: %b = OpenCL.u_max i32, i32 %a, i32 2

define spir_func i32 @f(i32 %x) {
  %a = call spir_func i32 @_Z3maxii(i32 %x, i32 1)
  %b = call spir_func i32 @_Z3maxjj(i32 %a, i32 2)
  ret i32 %b
}

declare spir_func i32 @_Z3maxii(i32, i32)
declare spir_func i32 @_Z3maxjj(i32, i32)
