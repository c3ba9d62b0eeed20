; A field that the data layout puts elsewhere than SPIR-V would is reached by bytes.
; RUN: llvm-spirv-rs %s --print-after=data-layout | FileCheck %s

; CHECK: getelementptr i8, ptr %p, i64 4

target datalayout = "e-i64:32"
target triple = "spir64"

define spir_func ptr @f(ptr %p) {
  %field = getelementptr { i32, i64 }, ptr %p, i32 0, i32 1
  ret ptr %field
}
