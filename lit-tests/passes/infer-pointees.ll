; The worked example of the pass: the first use decides, and another gets a cast.
; RUN: llvm-spirv-rs %s --print-after=infer-pointees | FileCheck %s

; CHECK: define spir_func void @f(float** %table, i8* %out)
; CHECK-NEXT: %row = load float*, float** %table
; CHECK-NEXT: %x = load float, float* %row
; CHECK-NEXT: [[CAST:%.*]] = bitcast float* %row to i32*
; CHECK-NEXT: %bits = load i32, i32* [[CAST]]

define spir_func void @f(ptr %table, ptr %out) {
  %row = load ptr, ptr %table
  %x = load float, ptr %row
  %bits = load i32, ptr %row
  ret void
}
