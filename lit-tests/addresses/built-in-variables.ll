; The address of a built-in variable may go through a select, a phi, a variable, a call, a return or a copy.

; RUN: llvm-spirv %s -o %t.spv
; RUN: llvm-spirv -r %t.spv -o - | llvm-dis | FileCheck %s --implicit-check-not='= external'
; RUN: %if opencl %{ %run %t.spv test --items 3 i64[6] i64:77 i32=1 | FileCheck %s --check-prefix=RESULT %}

; CHECK: call {{.*}}get_global_size
; RESULT: arg0: 3 77 1 3 1 3

target triple = "spir64-unknown-unknown"

@__spirv_BuiltInGlobalSize = external addrspace(1) constant <3 x i64>, align 32
@__spirv_BuiltInGlobalInvocationId = external addrspace(1) constant <3 x i64>, align 32

define internal spir_func i64 @selected(i1 %c) noinline {
  %p = select i1 %c, ptr addrspace(1) @__spirv_BuiltInGlobalSize, ptr addrspace(1) getelementptr (i8, ptr addrspace(1) @__spirv_BuiltInGlobalInvocationId, i64 8)
  %value = load i64, ptr addrspace(1) %p
  ret i64 %value
}

define internal spir_func i64 @or_memory(i1 %c, ptr addrspace(1) %other) noinline {
entry:
  br i1 %c, label %memory, label %read
memory:
  br label %read
read:
  %p = phi ptr addrspace(1) [ @__spirv_BuiltInGlobalSize, %entry ], [ %other, %memory ]
  %value = load i64, ptr addrspace(1) %p
  ret i64 %value
}

define internal spir_func i64 @lane(ptr addrspace(4) %vector, i32 %lane) noinline {
  %slot = alloca ptr addrspace(4)
  store ptr addrspace(4) %vector, ptr %slot
  %again = load ptr addrspace(4), ptr %slot
  %at = getelementptr i64, ptr addrspace(4) %again, i32 %lane
  %value = load i64, ptr addrspace(4) %at
  ret i64 %value
}

define internal spir_func ptr addrspace(1) @sizes() noinline {
  ret ptr addrspace(1) @__spirv_BuiltInGlobalSize
}

define internal spir_func i64 @copied() noinline {
  %copy = alloca [3 x i64]
  call void @llvm.memcpy.p0.p1.i64(ptr %copy, ptr addrspace(1) @__spirv_BuiltInGlobalSize, i64 24, i1 false)
  %value = load i64, ptr %copy
  ret i64 %value
}

define spir_kernel void @test(ptr addrspace(1) %out, ptr addrspace(1) %other, i32 %one) {
  %yes = icmp eq i32 %one, 1
  %no = icmp ne i32 %one, 1
  %v0 = call spir_func i64 @selected(i1 %yes)
  %v1 = call spir_func i64 @or_memory(i1 %yes, ptr addrspace(1) %other)
  %v2 = call spir_func i64 @lane(ptr addrspace(4) addrspacecast (ptr addrspace(1) @__spirv_BuiltInGlobalSize to ptr addrspace(4)), i32 %one)
  %v3 = call spir_func i64 @or_memory(i1 %no, ptr addrspace(1) %other)
  %sizes = call spir_func ptr addrspace(1) @sizes()
  %third = getelementptr i64, ptr addrspace(1) %sizes, i64 2
  %v4 = load i64, ptr addrspace(1) %third
  %v5 = call spir_func i64 @copied()
  %a0 = insertvalue [6 x i64] poison, i64 %v0, 0
  %a1 = insertvalue [6 x i64] %a0, i64 %v1, 1
  %a2 = insertvalue [6 x i64] %a1, i64 %v2, 2
  %a3 = insertvalue [6 x i64] %a2, i64 %v3, 3
  %a4 = insertvalue [6 x i64] %a3, i64 %v4, 4
  %a5 = insertvalue [6 x i64] %a4, i64 %v5, 5
  store [6 x i64] %a5, ptr addrspace(1) %out
  ret void
}
