; RUN: llvm-spirv %s -o %t.spv 2>&1 | FileCheck %s --implicit-check-not=warning

target triple = "spir64"

; CHECK: warning: a loop hint in @two_entries is dropped: its cycle has several entries
define spir_func void @two_entries(i1 %go) {
  br i1 %go, label %left, label %right
left:
  br label %right
right:
  br i1 %go, label %left, label %out, !llvm.loop !0
out:
  ret void
}

; The hint of a loop that was unrolled says nothing any more.
define spir_func void @unrolled(i1 %go) {
  br label %outer
outer:
  br label %latch, !llvm.loop !0
latch:
  br i1 %go, label %outer, label %out
out:
  ret void
}

!0 = distinct !{!0, !1}
!1 = !{!"llvm.loop.unroll.disable"}
