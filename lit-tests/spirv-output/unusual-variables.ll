; A local variable in another address space becomes private, an undefined constant has an initialiser, and the required
; size of a sub-group has two names.
; RUN: llvm-spirv %s -o %t.spv
; RUN: spirv-dis %t.spv | FileCheck %s
; RUN: llvm-spirv -r -S %t.spv -o - | FileCheck %s --check-prefix=LLVM
; RUN: %if opencl %{ %run %t.spv k --items 1 i32:1,0 | FileCheck %s --check-prefix=RESULT %}

; CHECK: OpExecutionMode %{{.*}} SubgroupSize 8
; CHECK: %short = OpVariable %{{.*}} UniformConstant %{{[0-9]+}}
; CHECK: %long = OpVariable %{{.*}} UniformConstant %{{[0-9]+}}
; CHECK: %pair = OpVariable %{{.*}} Function
; LLVM: @sized(){{.*}} !intel_reqd_sub_group_size ![[SIZE:[0-9]+]] !reqd_sub_group_size ![[SIZE]]
; RESULT: arg0: 1 20

target triple = "spir64-unknown-unknown"

@short = addrspace(2) constant [3 x i16] undef
@long = addrspace(2) constant [1000 x i16] undef

define spir_kernel void @k(ptr addrspace(1) %data) {
  %pair = alloca [2 x i32], align 4, addrspace(1)
  %second = getelementptr i32, ptr addrspace(1) %pair, i64 1
  store i32 10, ptr addrspace(1) %pair
  store i32 20, ptr addrspace(1) %second
  %index = load i32, ptr addrspace(1) %data
  %chosen = getelementptr i32, ptr addrspace(1) %pair, i32 %index
  %value = load i32, ptr addrspace(1) %chosen
  %out = getelementptr i32, ptr addrspace(1) %data, i64 1
  store i32 %value, ptr addrspace(1) %out
  ret void
}

define spir_kernel void @sized() !reqd_sub_group_size !{i32 8} {
  ret void
}
