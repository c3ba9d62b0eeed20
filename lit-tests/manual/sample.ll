; The test that lit-tests/README.md shows.

; RUN: llvm-spirv %s -o %t.spv
; RUN: llvm-spirv -to-text %t.spv -o - | FileCheck %s --check-prefix=SPIRV
; RUN: llvm-spirv -r %t.spv -o - | llvm-dis | FileCheck %s --check-prefix=LLVM
; RUN: %if opencl %{ %run %t.spv twice i32:21 | FileCheck %s --check-prefix=RESULT %}

; SPIRV: IMul
; LLVM: mul i32
; RESULT: arg0: 42

target triple = "spir64"

define spir_kernel void @twice(ptr addrspace(1) %number) {
  %once = load i32, ptr addrspace(1) %number
  %twice = mul i32 %once, 2
  store i32 %twice, ptr addrspace(1) %number
  ret void
}
