; Kernel metadata that cannot be understood is not dropped in silence.
; RUN: llvm-spirv %s -o %t.spv 2>&1 | FileCheck %s
; CHECK: warning: !reqd_work_group_size of @sized is dropped

target triple = "spir64-unknown-unknown"

define spir_kernel void @sized() !reqd_work_group_size !{!"eight"} {
  ret void
}
