; A function and a constant are both reached through aliases.

; RUN: llvm-spirv %s -o %t.spv
; RUN: %if opencl %{ %run %t.spv test --hex \
; RUN:   u32:1 \
; RUN:   u32:0xaaaaaaaa,0xaaaaaaaa | FileCheck %s %}

; CHECK: arg1: 0x90 0xaaaaaaaa

target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64-unknown-unknown"

@table = internal addrspace(2) constant [2 x i32] [i32 5, i32 12], align 4
@table.alias = internal alias [2 x i32], ptr addrspace(2) @table
@square.alias = internal alias i32 (i32), ptr @square

define internal spir_func i32 @square(i32 %x) {
  %r = mul i32 %x, %x
  ret i32 %r
}

define spir_kernel void @test(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %index = load i32, ptr addrspace(1) %in, align 4
  %slot = getelementptr [2 x i32], ptr addrspace(2) @table.alias, i32 0, i32 %index
  %x = load i32, ptr addrspace(2) %slot, align 4
  %r = call spir_func i32 @square.alias(i32 %x)
  store i32 %r, ptr addrspace(1) %out, align 4
  ret void
}
