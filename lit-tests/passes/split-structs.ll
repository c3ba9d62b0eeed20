; A variable of mixed struct type becomes one for each scalar type.
; RUN: llvm-spirv-rs %s --split-structs --print-after=split-structs | FileCheck %s

; CHECK: store i32 1, ptr %s.part0
; CHECK-NEXT: store float 2.000000e+00, ptr %s.part1

define spir_func void @f() {
  %s = alloca { i32, float }
  %a = getelementptr { i32, float }, ptr %s, i32 0, i32 0
  %b = getelementptr { i32, float }, ptr %s, i32 0, i32 1
  store i32 1, ptr %a
  store float 2.0, ptr %b
  ret void
}
