; An object points to one of two virtual tables whose slots are in the global space, as clang writes them.
; RUN: llvm-spirv %s -o %t.spv
; RUN: %if opencl %{ %run %t.spv test u32:1,5 u32:7 | FileCheck %s %}
; RUN: llvm-spirv -to-text %t.spv -o - | FileCheck %s --check-prefix=CHOICE --implicit-check-not=FunctionPointer
; RUN: llvm-spirv %s --spirv-ext=+SPV_INTEL_function_pointers -o %t.spv
; RUN: %if opencl %{ %run %t.spv test u32:1,5 u32:7 | FileCheck %s %}
; RUN: llvm-spirv -to-text %t.spv -o - | FileCheck %s --check-prefix=NATIVE
; CHOICE: Switch
; NATIVE: FunctionPointerCallINTEL
; CHECK: arg1: 10{{$}}

target triple = "spir64-unknown-unknown"

@adder = internal addrspace(1) constant [1 x ptr addrspace(1)] [ptr addrspace(1) addrspacecast (ptr @add to ptr addrspace(1))], align 8
@doubler = internal addrspace(1) constant [1 x ptr addrspace(1)] [ptr addrspace(1) addrspacecast (ptr @double to ptr addrspace(1))], align 8

define internal spir_func i32 @add(ptr %this) {
  %f = getelementptr i8, ptr %this, i64 8
  %x = load i32, ptr %f, align 8
  %r = add i32 %x, 1
  ret i32 %r
}

define internal spir_func i32 @double(ptr %this) {
  %f = getelementptr i8, ptr %this, i64 8
  %x = load i32, ptr %f, align 8
  %r = shl i32 %x, 1
  ret i32 %r
}

define spir_kernel void @test(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %object = alloca { ptr addrspace(1), i32 }, align 8
  %in.0 = getelementptr i32, ptr addrspace(1) %in, i64 0
  %kind = load i32, ptr addrspace(1) %in.0, align 4
  %in.1 = getelementptr i32, ptr addrspace(1) %in, i64 1
  %x = load i32, ptr addrspace(1) %in.1, align 4
  %first = icmp eq i32 %kind, 0
  %table = select i1 %first, ptr addrspace(1) @adder, ptr addrspace(1) @doubler
  store ptr addrspace(1) %table, ptr %object, align 8
  %field = getelementptr i8, ptr %object, i64 8
  store i32 %x, ptr %field, align 8
  %vptr = load ptr addrspace(1), ptr %object, align 8
  %f = load ptr addrspace(1), ptr addrspace(1) %vptr, align 8
  %r = call spir_func addrspace(1) i32 %f(ptr %object)
  %out.0 = getelementptr i32, ptr addrspace(1) %out, i64 0
  store i32 %r, ptr addrspace(1) %out.0, align 4
  ret void
}
