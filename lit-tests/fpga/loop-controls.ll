; Loop controls. spirv-val does not know the operands of trip counts and independent arrays.
; RUN: env NO_SPIRV_VAL=1 llvm-spirv %s --spirv-ext=+SPV_INTEL_fpga_loop_controls,+SPV_INTEL_unstructured_loop_controls -o %t.spv
; RUN: llvm-spirv -to-text %t.spv -o - | FileCheck %s --check-prefix=SPIRV
; RUN: llvm-spirv -r %t.spv -o - | llvm-dis | FileCheck %s --check-prefix=LLVM

target triple = "spir64-unknown-unknown"

; SPIRV: Name [[#CELLS:]] "cells"
; SPIRV: LoopMerge [[#]] [[#]] 17104896 3 1 [[#CELLS]] 8 2 0 4294967295 4294967295 0 1 {{$}}
; SPIRV: LoopControlINTEL 8388608

; LLVM: getelementptr {{.*}} %cells, {{.*}} !llvm.index.group ![[#GROUP:]]
; LLVM: label %counted, label %forever, !llvm.loop ![[#COUNTED:]]
; LLVM: br label %forever, !llvm.loop ![[#FOREVER:]]
; LLVM: ![[#COUNTED]] = distinct !{![[#COUNTED]], ![[#INTERVAL:]], ![[#ARRAYS:]], ![[#MIN:]], ![[#AVERAGE:]]}
; LLVM: ![[#INTERVAL]] = !{!"llvm.loop.ii.count", i32 3}
; LLVM: ![[#ARRAYS]] = !{!"llvm.loop.parallel_access_indices", ![[#GROUP]], i32 8}
; LLVM: ![[#MIN]] = !{!"llvm.loop.intel.loopcount_min", i64 2}
; LLVM: ![[#AVERAGE]] = !{!"llvm.loop.intel.loopcount_avg", i64 4294967296}
; LLVM: ![[#FOREVER]] = distinct !{![[#FOREVER]], ![[#APART:]]}
; LLVM: ![[#APART]] = !{!"llvm.loop.fusion.disable"}

define spir_kernel void @loops() {
entry:
  %cells = alloca [16 x i32]
  br label %counted
counted:
  %i = phi i32 [ 0, %entry ], [ %next, %counted ]
  %cell = getelementptr [16 x i32], ptr %cells, i32 0, i32 %i, !llvm.index.group !0
  store i32 %i, ptr %cell
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, 16
  br i1 %more, label %counted, label %forever, !llvm.loop !1
forever:
  br label %forever, !llvm.loop !2
}

!0 = distinct !{}
!1 = distinct !{!1, !{!"llvm.loop.ii.count", i32 3}, !{!"llvm.loop.parallel_access_indices", !0, i32 8},
  !{!"llvm.loop.intel.loopcount_min", i64 2}, !{!"llvm.loop.intel.loopcount_avg", i64 4294967296}}
!2 = distinct !{!2, !{!"llvm.loop.fusion.disable"}}
