; Two modules may both hold the function that a translator adds for an intrinsic.

; RUN: sed s/@first/@second/ %s > %t.second.ll
; RUN: llvm-spirv-rs %s --emit=opencl-c -o %t.first.cl
; RUN: llvm-spirv-rs %t.second.ll --emit=opencl-c -o %t.second.cl
; RUN: %clang_cl %t.first.cl -o %t.first.bc && %clang_cl %t.second.cl -o %t.second.bc
; RUN: llvm-link %t.first.bc %t.second.bc -S | FileCheck %s

; RUN: %if khronos %{ llvm-as-19 %s -o - | %khronos -o %t.first.spv && llvm-as-19 %t.second.ll -o - | %khronos -o %t.second.spv %}
; RUN: %if khronos %{ llvm-spirv -r %t.first.spv %t.second.spv -o - | llvm-dis | FileCheck %s %}

; CHECK: define {{.*}} @first
; CHECK: define {{.*}} @second

target triple = "spir64"

define spir_func i1 @first(i32 %word) {
  %swapped = call i32 @llvm.bswap.i32(i32 %word)
  %reversed = call i32 @llvm.bitreverse.i32(i32 %swapped)
  %sum = call { i32, i1 } @llvm.sadd.with.overflow.i32(i32 %reversed, i32 %word)
  %overflows = extractvalue { i32, i1 } %sum, 1
  ret i1 %overflows
}
