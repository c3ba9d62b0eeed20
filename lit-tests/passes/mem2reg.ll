; A variable that is set on two paths becomes a phi.
; RUN: llvm-spirv-rs %s --spirv-mem2reg --print-after=mem2reg | FileCheck %s

; CHECK-NOT: alloca
; CHECK: [[PHI:%.*]] = phi i32 [ 1, %entry ], [ 2, %then ]
; CHECK-NEXT: ret i32 [[PHI]]

define spir_func i32 @f(i1 %c) {
entry:
  %v = alloca i32
  store i32 1, ptr %v
  br i1 %c, label %then, label %join
then:
  store i32 2, ptr %v
  br label %join
join:
  %x = load i32, ptr %v
  ret i32 %x
}
