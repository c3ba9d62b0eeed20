; A virtual table that nothing reads does not stop a kernel from being translated.
; RUN: llvm-spirv %s -o %t.spv
; RUN: %if opencl %{ %run %t.spv test u32:3 u32:7 | FileCheck %s %}
; CHECK: arg1: 4{{$}}

target triple = "spir64-unknown-unknown"

@vtable = internal unnamed_addr addrspace(1) constant { [2 x ptr addrspace(1)] } { [2 x ptr addrspace(1)] [ptr addrspace(1) null, ptr addrspace(1) addrspacecast (ptr @next to ptr addrspace(1))] }, align 8

define internal spir_func i32 @next(i32 %x) {
  %r = add i32 %x, 1
  ret i32 %r
}

define spir_kernel void @test(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %in.0 = getelementptr i32, ptr addrspace(1) %in, i64 0
  %x = load i32, ptr addrspace(1) %in.0, align 4
  %r = call spir_func i32 @next(i32 %x)
  %out.0 = getelementptr i32, ptr addrspace(1) %out, i64 0
  store i32 %r, ptr addrspace(1) %out.0, align 4
  ret void
}
