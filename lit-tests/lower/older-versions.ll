; Before SPIR-V 1.4, pointers are compared as integers and aggregates are selected by member or through memory.

; RUN: llvm-spirv --spirv-max-version=1.0 %s -o %t.spv
; RUN: llvm-spirv -to-text %t.spv -o - | FileCheck %s

; CHECK: 119734787 65536
; CHECK-COUNT-2: ConvertPtrToU
; CHECK-NEXT: IEqual
; CHECK-COUNT-2: Select
; CHECK: FunctionEnd
; CHECK-COUNT-2: Store
; CHECK-NEXT: Select [[#]] [[#CHOSEN:]]
; CHECK-NEXT: Load [[#]] [[#]] [[#CHOSEN]]

target triple = "spir64-unknown-unknown"

define spir_func { i32, <2 x float> } @small(ptr %p, ptr %q, { i32, <2 x float> } %a) {
  %same = icmp eq ptr %p, %q
  %r = select i1 %same, { i32, <2 x float> } %a, { i32, <2 x float> } zeroinitializer
  ret { i32, <2 x float> } %r
}

define spir_func [100 x i8] @large(i1 %c, [100 x i8] %a, [100 x i8] %b) {
  %r = select i1 %c, [100 x i8] %a, [100 x i8] %b
  ret [100 x i8] %r
}
