; A kernel takes a boolean as a byte.
; RUN: llvm-spirv-rs %s --print-after=kernel-parameters | FileCheck %s

; CHECK: define spir_kernel void @k(i8 {{.*}}%{{.*}}, ptr addrspace(1) %p)

define spir_kernel void @k(i1 %flag, ptr addrspace(1) %p) {
  %x = zext i1 %flag to i32
  store i32 %x, ptr addrspace(1) %p
  ret void
}
