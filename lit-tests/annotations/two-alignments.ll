; A pointer can have one alignment, so the greater stays.
; RUN: llvm-spirv %s -o %t.spv
; RUN: spirv-dis %t.spv | FileCheck %s

; CHECK: OpDecorate %pointer Alignment 64

target triple = "spir64"

@both = private constant [15 x i8] c"{44:64}{44:32}\00", section "llvm.metadata"

define spir_func void @clear(ptr addrspace(1) %pointer) {
  %aligned = call ptr addrspace(1) @llvm.ptr.annotation.p1.p0(ptr addrspace(1) %pointer, ptr @both, ptr null, i32 0, ptr null)
  store i8 0, ptr addrspace(1) %aligned
  ret void
}
