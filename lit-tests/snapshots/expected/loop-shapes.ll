target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64-unknown-unknown"

define spir_func void @tested_first(i1 %go) #0 {
  br label %test

test:                                             ; preds = %work, %0
  br i1 %go, label %work, label %after

work:                                             ; preds = %test
  br label %test, !llvm.loop !6

after:                                            ; preds = %test
  ret void
}

define spir_func void @shared_exit(i1 %a, i1 %b) #0 {
  br label %outer

outer:                                            ; preds = %outer_end, %0
  br label %inner

inner:                                            ; preds = %inner_end, %outer
  br i1 %a, label %inner_end, label %outer_end

inner_end:                                        ; preds = %inner
  br i1 %b, label %inner, label %out, !llvm.loop !8

outer_end:                                        ; preds = %inner
  br i1 %b, label %outer, label %out, !llvm.loop !10

out:                                              ; preds = %outer_end, %inner_end
  ret void
}

define spir_func void @endless() #0 {
  br label %spin

spin:                                             ; preds = %spin, %0
  br label %spin, !llvm.loop !12

1:
  unreachable
}

define spir_func i32 @switching() #0 {
start:
  br label %choose

choose:                                           ; preds = %step, %start
  %state = phi i32 [ 0, %start ], [ %next, %step ]
  br label %0

0:                                                ; preds = %choose
  switch i32 %state, label %step [
    i32 9, label %done
  ]

step:                                             ; preds = %0
  %next = add i32 %state, 1
  br label %choose, !llvm.loop !14

done:                                             ; preds = %0
  %last = phi i32 [ %state, %0 ]
  ret i32 %last
}

attributes #0 = { nounwind }

!spirv.MemoryModel = !{!0}
!opencl.enable.FP_CONTRACT = !{}
!spirv.Source = !{!1}
!opencl.spir.version = !{!2}
!opencl.used.extensions = !{!3}
!opencl.used.optional.core.features = !{!4}
!spirv.Generator = !{!5}

!0 = !{i32 2, i32 2}
!1 = !{i32 0, i32 0}
!2 = !{i32 1, i32 2}
!3 = !{}
!4 = !{}
!5 = !{i16 0, i16 0}
!6 = distinct !{!6, !7}
!7 = !{!"llvm.loop.unroll.count", i32 4}
!8 = distinct !{!8, !9}
!9 = !{!"llvm.loop.unroll.disable"}
!10 = distinct !{!10, !11}
!11 = !{!"llvm.loop.unroll.full"}
!12 = distinct !{!12, !13}
!13 = !{!"llvm.loop.unroll.enable"}
!14 = distinct !{!14, !15}
!15 = !{!"llvm.loop.unroll.enable"}
