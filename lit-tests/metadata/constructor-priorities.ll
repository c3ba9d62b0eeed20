; SPIR-V gives its initialisers no order, so one kernel calls the functions of different priorities.
; RUN: llvm-spirv %s -o %t.spv
; RUN: spirv-dis %t.spv | FileCheck %s

; CHECK: OpEntryPoint Kernel %[[#UP:]] "early.in_order"
; CHECK: OpEntryPoint Kernel %[[#DOWN:]] "late.in_order"
; CHECK: OpExecutionMode %[[#UP]] Initializer
; CHECK: OpExecutionMode %[[#DOWN]] Finalizer
; CHECK: %[[#UP]] = OpFunction
; CHECK: OpFunctionCall %void %early
; CHECK-NEXT: OpFunctionCall %void %late
; CHECK: %[[#DOWN]] = OpFunction
; CHECK: OpFunctionCall %void %late
; CHECK-NEXT: OpFunctionCall %void %early

target triple = "spir64"

%entry = type { i32, ptr, ptr }
@llvm.global_ctors = appending global [2 x %entry] [%entry { i32 200, ptr @late, ptr null }, %entry { i32 101, ptr @early, ptr null }]
@llvm.global_dtors = appending global [2 x %entry] [%entry { i32 101, ptr @early, ptr null }, %entry { i32 200, ptr @late, ptr null }]

define internal spir_func void @late() {
  ret void
}

define internal spir_func void @early() {
  ret void
}
