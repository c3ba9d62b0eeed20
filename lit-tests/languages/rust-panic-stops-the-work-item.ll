; rustc leaves core's panic functions undefined in a kernel's module. Such a call is a trap.
; RUN: llvm-spirv %s -o %t.spv
; RUN: %if opencl %{ %run %t.spv test u32:2 u32:7,7,7,7 | FileCheck %s %}
; CHECK: arg1: 1 7 7 7{{$}}

target triple = "nvptx64-nvidia-cuda"
@file = private unnamed_addr constant [6 x i8] c"lib.rs"
@place = private unnamed_addr constant <{ ptr, i64 }> <{ ptr @file, i64 6 }>, align 8
declare void @_RNvNtCs1peUGmbrgHn_4core9panicking18panic_bounds_check(i64, i64, ptr) cold noreturn nounwind
define ptx_kernel void @test(ptr %in, ptr %out) {
  %word = load i32, ptr %in
  %length = zext i32 %word to i64
  store i32 1, ptr %out
  %inside = icmp ugt i64 %length, 3
  br i1 %inside, label %write, label %panic
write:
  %at = getelementptr inbounds i8, ptr %out, i64 12
  store i32 99, ptr %at
  ret void
panic:
  tail call void @_RNvNtCs1peUGmbrgHn_4core9panicking18panic_bounds_check(i64 3, i64 %length, ptr @place)
  unreachable
}
