; Kernel metadata that cannot be understood is an error, unless it is a hint.
; RUN: expect-status 11 llvm-spirv %s -o %t.spv | FileCheck %s
; CHECK: the operands of !reqd_work_group_size are not as expected
; CHECK-NEXT: in function @sized

target triple = "spir64-unknown-unknown"

define spir_kernel void @sized() !reqd_work_group_size !{!"eight"} {
  ret void
}
