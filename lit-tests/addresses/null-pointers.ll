; LLVM gives an access through null its greatest alignment, and front ends cast null to the constant address space.

; RUN: llvm-spirv %s -o %t.spv
; RUN: %if opencl %{ %run %t.spv test i32:0 'i32[2]' | FileCheck %s %}

; CHECK: arg1: 7 1

target triple = "spir64"

@word = internal addrspace(2) constant i32 4

define spir_kernel void @test(ptr addrspace(1) %in, ptr addrspace(1) %out) {
entry:
  %flag = load i32, ptr addrspace(1) %in
  %skips = icmp eq i32 %flag, 0
  br i1 %skips, label %exit, label %access
access:
  %loaded = load i32, ptr addrspace(1) null, align 4294967296
  store i32 1, ptr addrspace(1) null, align 4294967296
  %old = atomicrmw add ptr addrspace(1) null, i32 1 monotonic, align 4294967296
  call void @llvm.memcpy.p1.p1.i64(ptr addrspace(1) %out, ptr addrspace(1) align 4294967296 null, i64 4, i1 false)
  br label %exit
exit:
  %result = phi i32 [ 7, %entry ], [ %loaded, %access ]
  store i32 %result, ptr addrspace(1) %out
  %pointer = select i1 %skips, ptr addrspace(2) null, ptr addrspace(2) @word
  %is_null = icmp eq ptr addrspace(2) %pointer, addrspacecast (ptr addrspace(4) null to ptr addrspace(2))
  %bit = zext i1 %is_null to i32
  %second = getelementptr i32, ptr addrspace(1) %out, i64 1
  store i32 %bit, ptr addrspace(1) %second
  ret void
}
