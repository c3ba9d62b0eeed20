; A trap ends the work-item, so the kernel does not go on after a call that trapped.
; RUN: llvm-spirv-rs %s --print-after=traps | FileCheck %s

; CHECK-NOT: call void @llvm.trap
; CHECK-LABEL: define spir_kernel void @k(
; CHECK: call spir_func {{.*}}@check(
; CHECK: br i1
; CHECK: store i32 1, {{.*}} %p

define internal spir_func void @check(i1 %bad) {
  br i1 %bad, label %stop, label %go
stop:
  call void @llvm.trap()
  unreachable
go:
  ret void
}

define spir_kernel void @k(ptr addrspace(1) %p, i32 %x) {
  %bad = icmp eq i32 %x, 0
  call spir_func void @check(i1 %bad)
  store i32 1, ptr addrspace(1) %p
  ret void
}
