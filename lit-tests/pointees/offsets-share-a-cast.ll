; The byte offsets that a block takes from one pointer share its cast. Another block has its own.
; RUN: llvm-spirv %s -o %t.spv
; RUN: spirv-dis %t.spv | FileCheck %s

; CHECK: [[BYTES:%[^ ]+]] = OpBitcast {{.*}} %p
; CHECK: %a = OpPtrAccessChain {{.*}} [[BYTES]] %ulong_4
; CHECK: %b = OpPtrAccessChain {{.*}} [[BYTES]] %ulong_9
; CHECK: [[AGAIN:%[^ ]+]] = OpBitcast {{.*}} %p
; CHECK: %c = OpPtrAccessChain {{.*}} [[AGAIN]] %ulong_11
target triple = "spir64"

define spir_func void @fill(i1 %first) {
  %p = alloca [4 x i32]
  br i1 %first, label %left, label %right
left:
  %a = getelementptr i8, ptr %p, i64 4
  store i8 1, ptr %a
  %b = getelementptr i8, ptr %p, i64 9
  store i8 2, ptr %b
  ret void
right:
  %c = getelementptr i8, ptr %p, i64 11
  store i8 3, ptr %c
  ret void
}
