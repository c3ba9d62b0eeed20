; Two modules that use the same intrinsics link, since each keeps the functions that implement them to itself.
; RUN: llvm-spirv %s -o %t.a.spv
; RUN: spirv-dis %t.a.spv | FileCheck %s --implicit-check-not=LinkageAttributes
; RUN: sed 's/@mixed/@other/' %s | llvm-spirv -o %t.b.spv
; RUN: spirv-link %t.a.spv %t.b.spv -o %t.spv
; RUN: llvm-spirv -r -S %t.spv -o - | FileCheck %s --check-prefix=BACK --implicit-check-not=spirv_rs
; RUN: %if opencl %{ %run %t.spv other i32:4 'i32[2]' | FileCheck %s --check-prefix=RESULT %}

; CHECK: LinkageAttributes "mixed" Export
; BACK-COUNT-2: call i32 @llvm.fshl.i32
; RESULT: arg1: 67372036 512
target triple = "spir64-unknown-unknown"

define spir_kernel void @mixed(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %x = load i32, ptr addrspace(1) %in
  %byte = trunc i32 %x to i8
  call void @llvm.memset.p1.i32(ptr addrspace(1) %out, i8 %byte, i32 %x, i1 false)
  %swapped = call i32 @llvm.bswap.i32(i32 %x)
  %reversed = call i32 @llvm.bitreverse.i32(i32 %swapped)
  %shifted = call i32 @llvm.fshl.i32(i32 %reversed, i32 %swapped, i32 %x)
  %second = getelementptr i32, ptr addrspace(1) %out, i64 1
  store i32 %shifted, ptr addrspace(1) %second
  ret void
}
