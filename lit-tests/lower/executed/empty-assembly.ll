; The empty assembly of `black_box` and of compiler barriers needs no extension.

; RUN: llvm-spirv %s -o %t.spv 2>&1 | FileCheck %s --check-prefix=WARNING
; RUN: %if opencl %{ %run %t.spv test i32:41 | FileCheck %s %}
; RUN: llvm-spirv-rs --spirv-ext=+SPV_INTEL_inline_assembly -spirv-text %s -o - | FileCheck %s --check-prefix=KEPT

; WARNING: empty inline assembly is left out
; CHECK: arg0: 42
; KEPT-COUNT-2: AsmCallINTEL

target triple = "spir64-unknown-unknown"

define spir_kernel void @test(ptr addrspace(1) %data) {
  call void asm sideeffect "", "r,~{memory}"(ptr addrspace(1) %data)
  %value = load i32, ptr addrspace(1) %data
  %hidden = call i32 asm "", "=r,0"(i32 %value)
  %next = add i32 %hidden, 1
  store i32 %next, ptr addrspace(1) %data
  ret void
}
