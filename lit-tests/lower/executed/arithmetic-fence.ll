; (1e8f + 1) - 1e8f is 0 when the sum is fenced, although both operations are fast.

; RUN: llvm-spirv %s -o %t.spv
; RUN: spirv-dis %t.spv | FileCheck %s --implicit-check-not='{{ Fast}}'
; RUN: %if opencl %{ %run %t.spv fenced f32:100000000 f32:1 | FileCheck %s --check-prefix=RESULT %}
; CHECK: ContractionOff
; CHECK: FPFastMathMode NotNaN|NotInf|NSZ{{$}}
; RESULT: arg1: 0{{(\.0)?$}}

target triple = "spir64"

define spir_kernel void @fenced(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %big = load float, ptr addrspace(1) %in
  %one = load float, ptr addrspace(1) %out
  %sum = fadd fast float %big, %one
  %fenced = call float @llvm.arithmetic.fence.f32(float %sum)
  %lost = fsub fast float %fenced, %big
  store float %lost, ptr addrspace(1) %out
  ret void
}
