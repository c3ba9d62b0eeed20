; bfloat values are loaded, multiplied and made positive, on a device that has no bfloat type.
; RUN: llvm-spirv %s -o %t.spv
; RUN: %if opencl %{ %run %t.spv test u32:1077985280 u32:7 | FileCheck %s %}
; CHECK: arg1: 1086374080{{$}}

target triple = "spir64-unknown-unknown"

define spir_kernel void @test(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %second = getelementptr bfloat, ptr addrspace(1) %in, i64 1
  %x = load bfloat, ptr addrspace(1) %in, align 2
  %y = load bfloat, ptr addrspace(1) %second, align 2
  %product = fmul bfloat %x, %y
  %size = call bfloat @llvm.fabs.bf16(bfloat %product)
  %high = getelementptr bfloat, ptr addrspace(1) %out, i64 1
  store bfloat %product, ptr addrspace(1) %out, align 2
  store bfloat %size, ptr addrspace(1) %high, align 2
  ret void
}

declare bfloat @llvm.fabs.bf16(bfloat)
