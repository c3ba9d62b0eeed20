; The borrows, high products and helper functions that lowering writes are ones that both runtimes link.

; RUN: llvm-spirv %s -o %t.spv
; RUN: %if opencl %{ %run %t.spv carry --hex u64:0xfffffffffffffffe,3,0,0 | FileCheck %s %}
; RUN: %if pocl %{ %run_pocl %t.spv carry --hex u64:0xfffffffffffffffe,3,0,0 | FileCheck %s %}

; CHECK: arg0: 0x1 0x2 0xfeffffffffffffff 0xffffffffffffffe0

target triple = "spir64-unknown-unknown"

define spir_kernel void @carry(ptr addrspace(1) %p) {
  %pair = load <2 x i64>, ptr addrspace(1) %p, align 8
  %a = extractelement <2 x i64> %pair, i32 0
  %b = extractelement <2 x i64> %pair, i32 1
  %sum = call { i64, i1 } @llvm.usub.with.overflow(i64 %b, i64 %a)
  %wrapped = extractvalue { i64, i1 } %sum, 1
  %carry = zext i1 %wrapped to i64
  %a.wide = zext i64 %a to i128
  %b.wide = zext i64 %b to i128
  %product = mul i128 %a.wide, %b.wide
  %shifted = lshr i128 %product, 64
  %high = trunc i128 %shifted to i64
  %swapped = call i64 @llvm.bswap(i64 %a)
  %funnel = call i64 @llvm.fshl(i64 %a, i64 %b, i64 4)
  %r0 = insertelement <4 x i64> poison, i64 %carry, i32 0
  %r1 = insertelement <4 x i64> %r0, i64 %high, i32 1
  %r2 = insertelement <4 x i64> %r1, i64 %swapped, i32 2
  %r3 = insertelement <4 x i64> %r2, i64 %funnel, i32 3
  store <4 x i64> %r3, ptr addrspace(1) %p, align 8
  ret void
}
