; Every function of a work-item means the same copy of a constant in address space 0.

; RUN: llvm-spirv %s -o %t.spv
; RUN: %if opencl %{ %run %t.spv test i32[4] | FileCheck %s %}
; CHECK: arg0: 1 2 1 10

target triple = "spir64-unknown-unknown"

@compared = private constant [2 x i32] [i32 1, i32 2]
@counted = private constant [4 x i32] [i32 1, i32 2, i32 3, i32 4]
@shared = private constant i32 5
@walked = private constant [4 x i32] [i32 1, i32 2, i32 3, i32 4]

define internal spir_func i32 @is_last(ptr %p) noinline {
  %next = getelementptr i32, ptr %p, i64 1
  %at_end = icmp eq ptr %next, getelementptr (i32, ptr @compared, i64 2)
  %word = zext i1 %at_end to i32
  ret i32 %word
}

define internal spir_func i64 @second() noinline {
  %address = add i64 ptrtoint (ptr @counted to i64), 4
  ret i64 %address
}

define internal spir_func void @clobber() noinline {
  %a = alloca [16 x i32]
  store volatile [16 x i32] zeroinitializer, ptr %a
  ret void
}

define spir_kernel void @called(i64 %address, ptr addrspace(1) %out) noinline {
  %same = icmp eq i64 %address, ptrtoint (ptr @shared to i64)
  %word = zext i1 %same to i32
  store i32 %word, ptr addrspace(1) %out
  ret void
}

define internal spir_func i32 @sum_from(ptr %start) noinline {
entry:
  br label %loop
loop:
  %p = phi ptr [ %start, %entry ], [ %next, %loop ]
  %sum = phi i32 [ 0, %entry ], [ %more, %loop ]
  %value = load i32, ptr %p
  %more = add i32 %sum, %value
  %next = getelementptr i32, ptr %p, i64 1
  %at_end = icmp eq ptr %next, getelementptr (i8, ptr @walked, i64 16)
  br i1 %at_end, label %done, label %loop
done:
  ret i32 %more
}

define spir_kernel void @test(ptr addrspace(1) %out) {
  %last = call spir_func i32 @is_last(ptr getelementptr (i32, ptr @compared, i64 1))
  store i32 %last, ptr addrspace(1) %out

  %address = call spir_func i64 @second()
  %p = inttoptr i64 %address to ptr
  call spir_func void @clobber()
  %value = load volatile i32, ptr %p
  %out1 = getelementptr i32, ptr addrspace(1) %out, i64 1
  store i32 %value, ptr addrspace(1) %out1

  %out2 = getelementptr i32, ptr addrspace(1) %out, i64 2
  call spir_func void @called(i64 ptrtoint (ptr @shared to i64), ptr addrspace(1) %out2)

  %sum = call spir_func i32 @sum_from(ptr @walked)
  %out3 = getelementptr i32, ptr addrspace(1) %out, i64 3
  store i32 %sum, ptr addrspace(1) %out3
  ret void
}
