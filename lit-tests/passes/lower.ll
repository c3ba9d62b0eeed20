; Lowering leaves SPIR-V's shape: variables first, and no freeze or atomic of LLVM's.
; RUN: llvm-spirv-rs %s --print-after=lower | FileCheck %s

; CHECK: entry:
; CHECK-NEXT: %v = alloca i32
; CHECK-NOT: freeze
; CHECK: %old = OpAtomicIAdd i32, ptr addrspace(1) %p, i32 {{[0-9]+}}, i32 {{[0-9]+}}, i32 %x

define spir_func i32 @f(ptr addrspace(1) %p, i32 %x) {
entry:
  br label %next
next:
  %v = alloca i32
  %frozen = freeze i32 %x
  %old = atomicrmw add ptr addrspace(1) %p, i32 %frozen monotonic
  ret i32 %old
}
