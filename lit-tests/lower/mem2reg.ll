; --spirv-mem2reg promotes what is only loaded and stored whole, with a phi only where the variable is live.

; RUN: llvm-spirv --emit=llvm --spirv-mem2reg %s -o %t.bc
; RUN: llvm-dis %t.bc -o - | FileCheck %s --implicit-check-not=alloca --implicit-check-not=phi

; CHECK-LABEL: @sum(
; CHECK: %kept = alloca i32
; CHECK: [[TOTAL:%total[.0-9]*]] = phi i32 [ 0, %entry ], [ %added, %body ]
; CHECK-NEXT: [[I:%i[.0-9]*]] = phi i32 [ %n, %entry ], [ %next, %body ]
; CHECK: %added = add i32 [[TOTAL]], [[I]]
; CHECK: store volatile i32 [[TOTAL]], ptr %kept
; CHECK-NEXT: ret i32 [[TOTAL]]

target triple = "spir64-unknown-unknown"

define spir_func i32 @sum(i32 %n) {
entry:
  %total = alloca i32
  %i = alloca i32
  %address = alloca ptr
  %scratch = alloca i32
  %kept = alloca i32
  call void @llvm.lifetime.start(ptr %i)
  store ptr %total, ptr %address
  store i32 0, ptr %total
  store i32 %n, ptr %i
  br label %head
head:
  %current = load i32, ptr %i
  %done = icmp eq i32 %current, 0
  br i1 %done, label %exit, label %body
body:
  %indirect = load ptr, ptr %address
  %old = load i32, ptr %indirect
  %added = add i32 %old, %current
  store i32 %added, ptr %scratch
  %again = load i32, ptr %scratch
  store i32 %again, ptr %total
  %next = sub i32 %current, 1
  store i32 %next, ptr %i
  br label %head
exit:
  %result = load i32, ptr %total
  store volatile i32 %result, ptr %kept
  ret i32 %result
}
