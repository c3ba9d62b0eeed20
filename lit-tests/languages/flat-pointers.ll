; Flat pointers into each kind of memory, through calls, memory, copies, built-ins and the C library.
; RUN: llvm-spirv %s -o %t.spv
; RUN: %if opencl %{ %run %t.spv test i32:1,41 i32[9] | FileCheck %s %}
; CHECK: arg1: 41 5 20 41 6 3 0 1 9{{$}}

target triple = "spir64-unknown-unknown"

@shared = internal addrspace(3) global i32 undef
@table = internal addrspace(2) constant [2 x i32] [i32 10, i32 20]
@text = private constant [4 x i8] c"abc\00"
@counter = internal global i32 9

declare spir_func i32 @_Z10atomic_addPVii(ptr, i32)
declare i64 @strlen(ptr)
declare i32 @bcmp(ptr, ptr, i64)

define internal spir_func void @put(ptr %out, i32 %index, ptr %from) {
  %value = load i32, ptr %from
  %place = getelementptr i32, ptr %out, i32 %index
  store i32 %value, ptr %place
  ret void
}

define spir_kernel void @test(ptr addrspace(1) %global.in, ptr addrspace(1) %global.out) {
  %slice = alloca { ptr, i64 }
  %own = alloca i32
  %in = addrspacecast ptr addrspace(1) %global.in to ptr
  %out = addrspacecast ptr addrspace(1) %global.out to ptr
  %index = load i32, ptr %in
  %second = getelementptr i32, ptr %in, i32 %index
  call spir_func void @put(ptr %out, i32 0, ptr %second)
  store i32 5, ptr addrspace(3) @shared
  call spir_func void @put(ptr %out, i32 1, ptr addrspacecast (ptr addrspace(3) @shared to ptr))
  %entry = getelementptr i32, ptr addrspacecast (ptr addrspace(2) @table to ptr), i32 %index
  call spir_func void @put(ptr %out, i32 2, ptr %entry)

  store ptr %second, ptr %slice
  %stored = load ptr, ptr %slice
  call void @llvm.memcpy.p0.p0.i64(ptr %own, ptr %stored, i64 4, i1 false)
  call spir_func void @put(ptr %out, i32 3, ptr %own)

  %sum = getelementptr i32, ptr %out, i32 4
  call spir_func i32 @_Z10atomic_addPVii(ptr %sum, i32 2)
  atomicrmw add ptr %sum, i32 4 monotonic

  %length = call i64 @strlen(ptr @text)
  %narrow = trunc i64 %length to i32
  store i32 %narrow, ptr %own
  call spir_func void @put(ptr %out, i32 5, ptr %own)
  %equal = call i32 @bcmp(ptr %second, ptr %out, i64 4)
  %flat.6 = getelementptr i32, ptr %out, i32 6
  %out.6 = addrspacecast ptr %flat.6 to ptr addrspace(1)
  store i32 %equal, ptr addrspace(1) %out.6
  %other = call i32 @bcmp(ptr %in, ptr %out, i64 4)
  %differs = icmp ne i32 %other, 0
  %flag = zext i1 %differs to i32
  %out.7 = getelementptr i32, ptr %out, i32 7
  store i32 %flag, ptr %out.7
  call spir_func void @put(ptr %out, i32 8, ptr @counter)
  ret void
}
