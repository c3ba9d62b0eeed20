; Structs and values that have numbers instead of names keep their pointees too.
; RUN: llvm-spirv %s -o %t.spv
; RUN: llvm-spirv -r %t.spv -o - | llvm-dis-14 | FileCheck %s --check-prefixes=CHECK,TEXT
; RUN: llvm-as-14 %s -o %t.bc
; RUN: llvm-spirv %t.bc -o %t.spv
; RUN: llvm-spirv -r %t.spv -o - | llvm-dis-14 | FileCheck %s

target triple = "spir64-unknown-unknown"

; CHECK: [[LIST:%.*]] = type { [[LIST]] addrspace(1)*, %"0" addrspace(1)* }
; CHECK: %"0" = type { half addrspace(1)* }
%0 = type { %0 addrspace(1)*, %"0" addrspace(1)* }
%"0" = type { half addrspace(1)* }

; CHECK: @walk([[LIST]] addrspace(1)* %0, i32 %named)
; TEXT-NEXT: alloca i64*
; TEXT-NEXT: [[PAIR:%.*]] = alloca [[TYPE:%[^,]*]]
; TEXT-NEXT: getelementptr [[TYPE]], [[TYPE]]* [[PAIR]], i32 0, i32 1
; TEXT-NEXT: bitcast i64** %{{.*}} to i16*
define spir_kernel void @walk(%0 addrspace(1)* %0, i32 %named) {
  %2 = alloca i64*
  %3 = alloca { i32*, float }
  %4 = getelementptr { i32*, float }, { i32*, float }* %3, i32 0, i32 1
  %5 = bitcast i64** %2 to i16*
  ret void
}
