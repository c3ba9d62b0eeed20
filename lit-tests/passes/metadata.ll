; A kernel's metadata becomes execution modes.
; RUN: llvm-spirv-rs %s --print-after=lower-metadata | FileCheck %s

; CHECK: define spir_kernel void @k() modes(LocalSizeHint 4 2 1)

define spir_kernel void @k() !work_group_size_hint !0 {
  ret void
}

!0 = !{i32 4, i32 2, i32 1}
