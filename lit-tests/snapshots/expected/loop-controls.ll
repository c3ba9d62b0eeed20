target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64-unknown-unknown"

define spir_kernel void @loops() #0 !kernel_arg_addr_space !6 !kernel_arg_access_qual !7 !kernel_arg_type !8 !kernel_arg_type_qual !9 !kernel_arg_base_type !10 {
entry:
  %cells = alloca [16 x i32], align 4
  br label %counted

counted:                                          ; preds = %counted, %entry
  %i = phi i32 [ 0, %entry ], [ %next, %counted ]
  %cell = getelementptr [16 x i32], [16 x i32]* %cells, i32 0, i32 %i, !llvm.index.group !11
  store i32 %i, i32* %cell, align 4
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, 16
  br i1 %more, label %counted, label %forever, !llvm.loop !12

forever:                                          ; preds = %forever, %counted
  br label %forever, !llvm.loop !17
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
!6 = !{}
!7 = !{}
!8 = !{}
!9 = !{}
!10 = !{}
!11 = distinct !{}
!12 = distinct !{!12, !13, !14, !15, !16}
!13 = !{!"llvm.loop.ii.count", i32 3}
!14 = !{!"llvm.loop.parallel_access_indices", !11, i32 8}
!15 = !{!"llvm.loop.intel.loopcount_min", i64 2}
!16 = !{!"llvm.loop.intel.loopcount_avg", i64 4294967296}
!17 = distinct !{!17, !18}
!18 = !{!"llvm.loop.fusion.disable"}
