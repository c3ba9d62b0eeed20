; A local array whose length is a specialisation constant takes the length that is set on the way back.

; RUN: llvm-spirv %s -o %t.spv
; RUN: llvm-spirv -r -S %t.spv -o - | FileCheck %s -DLENGTH=2
; RUN: llvm-spirv -r -S --spec-const 4:i32:9 %t.spv -o - | FileCheck %s -DLENGTH=9

target triple = "spir64"

; CHECK: alloca {{\[}}[[LENGTH]] x float], align 8
define spir_kernel void @scratch() {
  %length = call i32 @_Z20__spirv_SpecConstantii(i32 4, i32 2)
  %floats = alloca float, i32 %length, align 8
  store float 1.0, ptr %floats
  ret void
}

declare i32 @_Z20__spirv_SpecConstantii(i32, i32)
