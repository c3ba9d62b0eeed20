; Variables may point to each other in any order, and the kernel reads the right values through them.
; RUN: llvm-spirv %s -o %t.spv
; RUN: spirv-dis %t.spv | FileCheck %s
; RUN: %if opencl %{ %run %t.spv read --items 1 i64[2] | FileCheck %s --check-prefix=RESULT %}

; RESULT: arg0: 30 -5000000000

target triple = "spir64"

%packed = type <{ i8, i64 }>

; CHECK-DAG: OpDecorate %numbers LinkageAttributes "numbers" Export
; CHECK-DAG: OpDecorate %numbers Constant
; CHECK-DAG: OpDecorate %numbers Alignment 8
; CHECK-DAG: OpDecorate %packed CPacked
; CHECK-NOT: LinkageAttributes "table"
; CHECK: %numbers = OpVariable %{{.*}} UniformConstant
; CHECK: %[[#THIRD:]] = OpSpecConstantOp %{{.*}}PtrAccessChain
; CHECK: %[[#LIST:]] = OpSpecConstantComposite
; CHECK: %table = OpVariable %{{.*}} UniformConstant %[[#LIST]]
@table = internal addrspace(2) constant [2 x ptr addrspace(2)] [
  ptr addrspace(2) @numbers,
  ptr addrspace(2) getelementptr inbounds ([3 x i64], ptr addrspace(2) @numbers, i64 0, i64 2)]
@numbers = addrspace(2) constant [3 x i64] [i64 10, i64 20, i64 30], align 8
@tight = internal addrspace(2) constant %packed <{ i8 1, i64 -5000000000 }>
@one = internal addrspace(2) constant i64 1
@direct = internal addrspace(2) constant { ptr addrspace(2) } { ptr addrspace(2) @one }

define spir_kernel void @read(ptr addrspace(1) %out) {
  %slot = getelementptr [2 x ptr addrspace(2)], ptr addrspace(2) @table, i64 0, i64 1
  %pointer = load ptr addrspace(2), ptr addrspace(2) %slot
  %first = load i64, ptr addrspace(2) %pointer
  store i64 %first, ptr addrspace(1) %out
  %field = getelementptr %packed, ptr addrspace(2) @tight, i64 0, i32 1
  %second = load i64, ptr addrspace(2) %field, align 1
  %next = getelementptr i64, ptr addrspace(1) %out, i64 1
  store i64 %second, ptr addrspace(1) %next
  ret void
}
