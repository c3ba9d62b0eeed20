; Another module can call a function by the name of its alias.

; RUN: llvm-spirv %s -o %t.spv
; RUN: llvm-spirv -r %t.spv -o - | llvm-dis | FileCheck %s

; CHECK: define spir_func i32 @other_name(i32 %[[#X:]])
; CHECK-NEXT: call spir_func i32 @name(i32 %[[#X]])

target triple = "spir64-unknown-unknown"

@other_name = alias i32 (i32), ptr @name

define spir_func i32 @name(i32 %x) {
  ret i32 %x
}
