; ModuleID = '<stdin>'
source_filename = "<stdin>"
target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64-unknown-unknown"

; Function Attrs: nounwind
define internal spir_func void @row(ptr addrspace(1) %in, ptr addrspace(1) %out) #0 {
  %v = load <4 x i32>, ptr addrspace(1) %in, align 4
  %over = icmp ugt <4 x i32> %v, splat (i32 5)
  %1 = extractelement <4 x i1> %over, i32 0
  %2 = select i1 %1, i8 1, i8 0
  %3 = extractelement <4 x i1> %over, i32 1
  %4 = select i1 %3, i8 1, i8 0
  %5 = shl i8 %4, 1
  %6 = and i8 %5, 15
  %7 = or i8 %2, %6
  %8 = extractelement <4 x i1> %over, i32 2
  %9 = select i1 %8, i8 1, i8 0
  %10 = shl i8 %9, 2
  %11 = and i8 %10, 15
  %12 = or i8 %7, %11
  %13 = extractelement <4 x i1> %over, i32 3
  %14 = select i1 %13, i8 1, i8 0
  %15 = shl i8 %14, 3
  %16 = and i8 %15, 15
  %17 = or i8 %12, %16
  %all = icmp eq i8 %17, 15
  %mask.zext = zext i8 %17 to i32
  store i32 %mask.zext, ptr addrspace(1) %out, align 4
  %all.zext = select i1 %all, i32 1, i32 0
  %out1 = getelementptr i32, ptr addrspace(1) %out, i64 1
  store i32 %all.zext, ptr addrspace(1) %out1, align 4
  ret void
}

; Function Attrs: nounwind
define spir_kernel void @test(ptr addrspace(1) %in, ptr addrspace(1) %out) #0 !kernel_arg_addr_space !5 !kernel_arg_access_qual !6 !kernel_arg_type !7 !kernel_arg_type_qual !8 !kernel_arg_base_type !7 {
entry:
  br label %loop

loop:                                             ; preds = %loop, %entry
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %src = getelementptr [4 x i32], ptr addrspace(1) %in, i64 %i
  %dst = getelementptr [2 x i32], ptr addrspace(1) %out, i64 %i
  %0 = bitcast ptr addrspace(1) %src to ptr addrspace(1)
  %1 = bitcast ptr addrspace(1) %dst to ptr addrspace(1)
  call spir_func void @row(ptr addrspace(1) %0, ptr addrspace(1) %1) #0
  %next = add i64 %i, 1
  %more = icmp ult i64 %next, 4
  br i1 %more, label %loop, label %done

done:                                             ; preds = %loop
  ret void
}

attributes #0 = { nounwind }

!spirv.MemoryModel = !{!0}
!opencl.enable.FP_CONTRACT = !{}
!spirv.Source = !{!1}
!opencl.spir.version = !{!2}
!opencl.used.extensions = !{!3}
!opencl.used.optional.core.features = !{!3}
!spirv.Generator = !{!4}

!0 = !{i32 2, i32 2}
!1 = !{i32 0, i32 0}
!2 = !{i32 1, i32 2}
!3 = !{}
!4 = !{i16 0, i16 0}
!5 = !{i32 1, i32 1}
!6 = !{!"none", !"none"}
!7 = !{!"int[4]*", !"int[2]*"}
!8 = !{!"", !""}
