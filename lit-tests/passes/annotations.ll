; An annotation of a variable becomes its decoration.
; RUN: llvm-spirv-rs %s --print-after=attach-annotations | FileCheck %s

; CHECK: %v = alloca i32, align 4 decorated(UserSemantic "note")
; CHECK-NOT: call

@text = private constant [5 x i8] c"note\00", section "llvm.metadata"

define spir_func void @f() {
  %v = alloca i32
  call void @llvm.var.annotation(ptr %v, ptr @text, ptr null, i32 0, ptr null)
  ret void
}
