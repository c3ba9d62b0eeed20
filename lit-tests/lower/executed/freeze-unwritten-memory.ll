; A frozen value is one number, even if it was loaded from memory that nothing wrote.

; RUN: llvm-spirv %s -o %t.spv
; RUN: llvm-spirv -r %t.spv -o - | opt -O2 -S | FileCheck %s
; RUN: %if opencl %{ %run %t.spv frozen i32:7 'i32[3]' | FileCheck %s --check-prefix=RESULT %}
; RESULT: arg1: 1 7 7

; LLVM would take the branch on an undefined condition for unreachable code.
; CHECK-LABEL: define {{.*}} @frozen(
; CHECK: load volatile i1
; CHECK: store i32 1

target triple = "spir64"

define internal spir_func i1 @is_positive(ptr %slot) {
  %value = load i32, ptr %slot
  %positive = icmp sgt i32 %value, 0
  ret i1 %positive
}

define spir_kernel void @frozen(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %unwritten = alloca i32
  %written = alloca i24
  %positive = call spir_func i1 @is_positive(ptr %unwritten)
  %either = freeze i1 %positive
  br i1 %either, label %left, label %right
left:
  store volatile i32 1, ptr addrspace(1) %out
  br label %join
right:
  store i32 1, ptr addrspace(1) %out
  br label %join
join:
  %x = load i32, ptr addrspace(1) %in
  %narrow = trunc i32 %x to i24
  store i24 %narrow, ptr %written
  %loaded = load i24, ptr %written
  %kept = freeze i24 %loaded
  %wide = zext i24 %kept to i32
  %second = getelementptr i32, ptr addrspace(1) %out, i64 1
  store i32 %wide, ptr addrspace(1) %second
  %third = getelementptr i32, ptr addrspace(1) %out, i64 2
  store i32 %x, ptr addrspace(1) %third
  ret void
}
