; Rust compares slices with memcmp, and no device has a C library.
; RUN: llvm-spirv %s -o %t.spv
; RUN: %if opencl %{ %run %t.spv test u32:1,2,3,1,2,4 u32:7,7 | FileCheck %s %}
; CHECK: arg1: 1 0{{$}}

target triple = "nvptx64-nvidia-cuda"
declare i32 @memcmp(ptr, ptr, i64)
define ptx_kernel void @test(ptr %in, ptr %out) {
  %other = getelementptr i32, ptr %in, i64 3
  %whole = call i32 @memcmp(ptr %in, ptr %other, i64 12)
  %less = icmp slt i32 %whole, 0
  %flag = zext i1 %less to i32
  store i32 %flag, ptr %out
  %start = call i32 @memcmp(ptr %in, ptr %other, i64 8)
  %out1 = getelementptr i32, ptr %out, i64 1
  store i32 %start, ptr %out1
  ret void
}
