; A hint survives on a loop of any shape, and each loop gets a merge block of its own.
; RUN: llvm-spirv %s -o %t.spv
; RUN: spirv-dis %t.spv | FileCheck %s --check-prefix=SPIRV
; RUN: llvm-spirv -r %t.spv -o - | llvm-dis | FileCheck %s --check-prefix=LLVM
; RUN: llvm-spirv %s --spirv-max-version=1.0 -o %t.old.spv
; RUN: spirv-dis %t.old.spv | FileCheck %s --check-prefix=OLD --implicit-check-not=PartialCount

target triple = "spir64"

; SPIRV-LABEL: %tested_first = OpFunction
; SPIRV: %test = OpLabel
; SPIRV-NEXT: OpLoopMerge %after %work PartialCount 4
; LLVM: br label %test, !llvm.loop ![[#COUNT:]]
define spir_func void @tested_first(i1 %go) {
  br label %test
test:
  br i1 %go, label %work, label %after
work:
  br label %test, !llvm.loop !0
after:
  ret void
}

; SPIRV-LABEL: %shared_exit = OpFunction
; SPIRV: OpLoopMerge %out %outer_end Unroll|PartialCount 1
; SPIRV: OpLoopMerge %outer_end %inner_end DontUnroll
; OLD: OpLoopMerge %out %outer_end Unroll{{$}}
; LLVM: br i1 %b, label %inner, label %out, !llvm.loop ![[#NEVER:]]
; LLVM: br i1 %b, label %outer, label %out, !llvm.loop ![[#FULL:]]
define spir_func void @shared_exit(i1 %a, i1 %b) {
  br label %outer
outer:
  br label %inner
inner:
  br i1 %a, label %inner_end, label %outer_end
inner_end:
  br i1 %b, label %inner, label %out, !llvm.loop !2
outer_end:
  br i1 %b, label %outer, label %out, !llvm.loop !4
out:
  ret void
}

; SPIRV-LABEL: %endless = OpFunction
; SPIRV: OpLoopMerge %[[#NOWHERE:]] %spin Unroll
; SPIRV: %[[#NOWHERE]] = OpLabel
; SPIRV-NEXT: OpUnreachable
; LLVM: br label %spin, !llvm.loop
define spir_func void @endless() {
  br label %spin
spin:
  br label %spin, !llvm.loop !6
}

; SPIRV-LABEL: %switching = OpFunction
; SPIRV: OpLoopMerge %done %step Unroll
; SPIRV-NEXT: OpBranch %[[#REST:]]
; SPIRV-NEXT: %[[#REST]] = OpLabel
; SPIRV-NEXT: OpSwitch
; SPIRV: OpPhi %uint %state %[[#REST]]
; LLVM: br label %choose, !llvm.loop
define spir_func i32 @switching() {
start:
  br label %choose
choose:
  %state = phi i32 [ 0, %start ], [ %next, %step ]
  switch i32 %state, label %step [ i32 9, label %done ]
step:
  %next = add i32 %state, 1
  br label %choose, !llvm.loop !8
done:
  %last = phi i32 [ %state, %choose ]
  ret i32 %last
}

; LLVM: ![[#COUNT]] = distinct !{![[#COUNT]], ![[#COUNT+1]]}
; LLVM: ![[#COUNT+1]] = !{!"llvm.loop.unroll.count", i32 4}
; LLVM: ![[#NEVER+1]] = !{!"llvm.loop.unroll.disable"}
; LLVM: ![[#FULL+1]] = !{!"llvm.loop.unroll.full"}
!0 = distinct !{!0, !1}
!1 = !{!"llvm.loop.unroll.count", i32 4}
!2 = distinct !{!2, !1, !3}
!3 = !{!"llvm.loop.unroll.disable"}
!4 = distinct !{!4, !5}
!5 = !{!"llvm.loop.unroll.full"}
!6 = distinct !{!6, !7}
!7 = !{!"llvm.loop.unroll.enable"}
!8 = distinct !{!8, !7}
