; A variadic function adds the two arguments after its first.
; RUN: llvm-spirv %s -o %t.spv
; RUN: %if opencl %{ %run %t.spv test u32:3,4 u32:7 | FileCheck %s %}
; RUN: llvm-spirv --emit=llvm %s -o - | llvm-dis | FileCheck %s --check-prefix=LLVM
; RUN: llvm-spirv --emit=llvm -S %s -o - | llvm-as | llvm-dis | FileCheck %s --check-prefix=LLVM
; LLVM: %b = va_arg ptr %list, i32
; CHECK: arg1: 7{{$}}

target triple = "spir64-unknown-unknown"

define internal spir_func i32 @sum(i32 %count, ...) {
  %list = alloca [24 x i8], align 8
  call void @llvm.va_start.p0(ptr %list)
  %a = va_arg ptr %list, i32
  %b = va_arg ptr %list, i32
  call void @llvm.va_end.p0(ptr %list)
  %r = add i32 %a, %b
  ret i32 %r
}

define spir_kernel void @test(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %in.0 = getelementptr i32, ptr addrspace(1) %in, i64 0
  %x = load i32, ptr addrspace(1) %in.0, align 4
  %in.1 = getelementptr i32, ptr addrspace(1) %in, i64 1
  %y = load i32, ptr addrspace(1) %in.1, align 4
  %r = call spir_func i32 (i32, ...) @sum(i32 2, i32 %x, i32 %y)
  %out.0 = getelementptr i32, ptr addrspace(1) %out, i64 0
  store i32 %r, ptr addrspace(1) %out.0, align 4
  ret void
}

declare void @llvm.va_start.p0(ptr)
declare void @llvm.va_end.p0(ptr)
