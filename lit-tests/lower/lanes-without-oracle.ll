; Two intrinsics that LLVM 22 cannot compile for the host, so the random tests leave them out.

; RUN: llvm-spirv %s -o %t.spv
; RUN: llvm-spirv -r %t.spv -o - | llvm-dis | FileCheck %s

; CHECK: %[[#LOW:]] = shufflevector <4 x i32> %b, {{.*}} <i32 0, i32 1>
; CHECK-NEXT: %[[#SUM:]] = add <2 x i32> %a, %[[#LOW]]
; CHECK-NEXT: %[[#HIGH:]] = shufflevector <4 x i32> %b, {{.*}} <i32 2, i32 3>
; CHECK-NEXT: %r = add <2 x i32> %[[#SUM]], %[[#HIGH]]

target triple = "spir64-unknown-unknown"

define spir_func <2 x i32> @accumulate(<2 x i32> %a, <4 x i32> %b) {
  %r = call <2 x i32> @llvm.vector.partial.reduce.add(<2 x i32> %a, <4 x i32> %b)
  ret <2 x i32> %r
}

; CHECK: %[[#FIRST:]] = extractelement <2 x i32> %v, i32 0
; CHECK: %[[#SECOND:]] = extractelement <2 x i32> %v, i32 1
; CHECK: %[[#FIRST_ON:]] = extractelement <2 x i1> %mask, i32 0
; CHECK: %[[#SECOND_ON:]] = extractelement <2 x i1> %mask, i32 1
; CHECK: %[[#EARLIER:]] = select i1 %[[#FIRST_ON]], i32 %[[#FIRST]], i32 7
; CHECK: %r = select i1 %[[#SECOND_ON]], i32 %[[#SECOND]], i32 %[[#EARLIER]]
define spir_func i32 @last(<2 x i32> %v, <2 x i1> %mask) {
  %r = call i32 @llvm.experimental.vector.extract.last.active(<2 x i32> %v, <2 x i1> %mask, i32 7)
  ret i32 %r
}
