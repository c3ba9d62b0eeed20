; Addresses of constants in address space 0 outlive the calls that give them, as Rust's `&'static str` does.

; RUN: llvm-spirv %s -o %t.spv 2>&1 | FileCheck %s --check-prefix=WARNING
; RUN: llvm-spirv -r %t.spv -o - | llvm-dis | FileCheck %s --check-prefix=LLVM
; RUN: llvm-spirv --spirv-preserve-auxdata %s -o %t.auxdata.spv
; RUN: %if opencl %{ %run %t.spv test u32:0,1 u32[6] | FileCheck %s %}

; WARNING: @third is not exported: SPIR-V has no global variables in address space 0
; WARNING: @by_table is not exported: it gives out the address of @
; LLVM-DAG: define spir_func i32 @last(i32 %index)
; LLVM-DAG: define internal spir_func i32 @last.body(i32 %index, ptr %constants)
; LLVM-DAG: define internal spir_func i32 @only_reads(i32 %index)
; CHECK: arg1: 11 22 32 23 1 8

target triple = "spir64-unknown-unknown"

@odd = private constant [1 x i8] c"\05"
@first = private constant [3 x i32] [i32 11, i32 12, i32 13]
@second = private constant [3 x i32] [i32 21, i32 22, i32 23], section ".rodata"
@third = constant [2 x i32] [i32 31, i32 32], align 16
@nothing = private constant i32 undef
@table = private constant [3 x ptr] [ptr @first, ptr @second, ptr @odd]
@distances = private constant [1 x i32] [i32 trunc (i64 sub (i64 ptrtoint (ptr @third to i64), i64 ptrtoint (ptr @distances to i64)) to i32)]
@alone = private constant [2 x i32] [i32 7, i32 8]

define spir_func ptr @by_table(i32 %index) noinline {
  %entry = getelementptr ptr, ptr @table, i32 %index
  %address = load ptr, ptr %entry
  ret ptr %address
}

define internal spir_func void @by_distance(ptr %result, i32 %offset) noinline {
  %address = call ptr @llvm.load.relative(ptr @distances, i32 %offset)
  store ptr %address, ptr %result
  ret void
}

define spir_func i32 @last(i32 %index) noinline {
  %row = call spir_func ptr @by_table(i32 %index)
  %at = getelementptr i32, ptr %row, i32 2
  %value = load i32, ptr %at
  ret i32 %value
}

define internal spir_func i32 @only_reads(i32 %index) noinline {
  %unused = load volatile i32, ptr @nothing
  %at = getelementptr i32, ptr @alone, i32 %index
  %value = load i32, ptr %at
  ret i32 %value
}

define spir_kernel void @test(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %slot = alloca ptr
  %zero = load i32, ptr addrspace(1) %in
  %in1 = getelementptr i32, ptr addrspace(1) %in, i32 1
  %one = load i32, ptr addrspace(1) %in1
  %p0 = call spir_func ptr @by_table(i32 %zero)
  %row1 = call spir_func ptr @by_table(i32 %one)
  call spir_func void @by_distance(ptr %slot, i32 %zero)
  %v3 = call spir_func i32 @last(i32 %one)
  %v5 = call spir_func i32 @only_reads(i32 %one)
  %p1 = getelementptr i32, ptr %row1, i32 1
  %row2 = load ptr, ptr %slot
  %p2 = getelementptr i32, ptr %row2, i32 1
  %v0 = load i32, ptr %p0
  %v1 = load i32, ptr %p1
  %v2 = load i32, ptr %p2
  %same = icmp eq ptr %p0, @first
  %v4 = zext i1 %same to i32
  %r0 = insertvalue [6 x i32] poison, i32 %v0, 0
  %r1 = insertvalue [6 x i32] %r0, i32 %v1, 1
  %r2 = insertvalue [6 x i32] %r1, i32 %v2, 2
  %r3 = insertvalue [6 x i32] %r2, i32 %v3, 3
  %r4 = insertvalue [6 x i32] %r3, i32 %v4, 4
  %r5 = insertvalue [6 x i32] %r4, i32 %v5, 5
  store [6 x i32] %r5, ptr addrspace(1) %out
  ret void
}
