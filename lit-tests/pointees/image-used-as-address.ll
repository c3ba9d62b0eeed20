; The metadata makes a parameter an image, and the code compares it as a pointer.
; RUN: expect-status 11 llvm-spirv-rs %s -o %t.spv | FileCheck %s

; CHECK: in function @is_null
; CHECK-NEXT: at %null = icmp eq
; CHECK-NEXT: help: what is declared an image
target triple = "spir64"

define spir_kernel void @is_null(ptr addrspace(1) %image, ptr addrspace(1) %out) !kernel_arg_type !0 !kernel_arg_access_qual !1 {
  %null = icmp eq ptr addrspace(1) %image, null
  %byte = zext i1 %null to i8
  store i8 %byte, ptr addrspace(1) %out
  ret void
}

!0 = !{!"image2d_t", !"char*"}
!1 = !{!"read_only", !"none"}
