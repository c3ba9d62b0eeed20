target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64-unknown-unknown"

%structtype = type { i32, i1 }

define internal spir_func i32 @_Z9neighbouri.device(i32 %0) #0 {
  %2 = call spir_func i32 @_Z22get_sub_group_local_idv() #2
  %3 = xor i32 %2, 1
  %4 = icmp sle i32 %3, 31
  %5 = select i1 %4, i32 %3, i32 %2
  %6 = call spir_func i32 @_Z17sub_group_shuffleij(i32 %0, i32 %5) #3
  ret i32 %6
}

define spir_kernel void @warp(i32 addrspace(1)* nocapture %0) #0 !kernel_arg_addr_space !6 !kernel_arg_access_qual !7 !kernel_arg_type !8 !kernel_arg_type_qual !9 !kernel_arg_base_type !10 !intel_reqd_sub_group_size !11 {
  %2 = call spir_func i64 @_Z12get_local_idj(i32 0) #2
  %3 = insertelement <3 x i64> poison, i64 %2, i32 0
  %4 = call spir_func i64 @_Z12get_local_idj(i32 1) #2
  %5 = insertelement <3 x i64> %3, i64 %4, i32 1
  %6 = call spir_func i64 @_Z12get_local_idj(i32 2) #2
  %7 = insertelement <3 x i64> %5, i64 %6, i32 2
  %8 = extractelement <3 x i64> %7, i32 0
  %9 = select i1 true, i64 %8, i64 0
  %10 = trunc i64 %9 to i32
  %11 = mul nuw nsw i32 %10, 10
  %12 = call spir_func i32 @_Z22get_sub_group_local_idv() #2
  %13 = add i32 %12, 3
  %14 = icmp sle i32 %13, 31
  %15 = select i1 %14, i32 %13, i32 %12
  %16 = call spir_func i32 @_Z17sub_group_shuffleij(i32 %11, i32 %15) #3
  %17 = call spir_func i32 @_Z22get_sub_group_local_idv() #2
  %18 = and i32 %17, 24
  %19 = or i32 %18, 7
  %20 = add i32 %17, 3
  %21 = icmp sle i32 %20, %19
  %22 = select i1 %21, i32 %20, i32 %17
  %23 = call spir_func i32 @_Z17sub_group_shuffleij(i32 %11, i32 %22) #3
  %24 = call spir_func i32 @_Z22get_sub_group_local_idv() #2
  %25 = sub i32 %24, 1
  %26 = icmp sge i32 %25, 0
  %27 = select i1 %26, i32 %25, i32 %24
  %28 = call spir_func i32 @_Z17sub_group_shuffleij(i32 %11, i32 %27) #3
  %29 = call spir_func i32 @_Z9neighbouri.device(i32 %11) #0
  %30 = call spir_func i32 @_Z22get_sub_group_local_idv() #2
  %31 = select i1 true, i32 2, i32 %30
  %32 = call spir_func i32 @_Z17sub_group_shuffleij(i32 %11, i32 %31) #3
  %33 = and i32 %10, 1
  %34 = icmp eq i32 %33, 0
  %35 = select i1 %34, i32 1, i32 0
  %36 = icmp ne i32 %35, 0
  %37 = zext i1 %36 to i32
  %38 = call spir_func <4 x i32> @_Z16sub_group_balloti(i32 %37) #3
  %39 = extractelement <4 x i32> %38, i32 0
  %40 = icmp eq i32 %10, 31
  %41 = select i1 %40, i32 1, i32 0
  %42 = icmp ne i32 %41, 0
  %43 = zext i1 %42 to i32
  %44 = call spir_func i32 @_Z13sub_group_anyi(i32 %43) #3
  %45 = icmp ne i32 %44, 0
  %46 = select i1 %45, i32 1, i32 0
  %47 = icmp ne i32 %46, 0
  %48 = icmp ne i32 %10, 31
  %49 = select i1 %48, i32 1, i32 0
  %50 = icmp ne i32 %49, 0
  %51 = zext i1 %50 to i32
  %52 = call spir_func i32 @_Z13sub_group_alli(i32 %51) #3
  %53 = icmp ne i32 %52, 0
  %54 = select i1 %53, i32 1, i32 0
  %55 = icmp ne i32 %54, 0
  %56 = icmp eq i32 %10, 6
  br i1 %56, label %57, label %79

57:                                               ; preds = %1
  %58 = select i1 %47, i32 2, i32 0
  %59 = select i1 %55, i32 1, i32 0
  %60 = or i32 %58, %59
  store i32 %16, i32 addrspace(1)* %0, align 4
  %61 = bitcast i32 addrspace(1)* %0 to i8 addrspace(1)*
  %62 = getelementptr inbounds i8, i8 addrspace(1)* %61, i64 4
  %63 = bitcast i8 addrspace(1)* %62 to i32 addrspace(1)*
  store i32 %23, i32 addrspace(1)* %63, align 4
  %64 = bitcast i32 addrspace(1)* %0 to i8 addrspace(1)*
  %65 = getelementptr inbounds i8, i8 addrspace(1)* %64, i64 8
  %66 = bitcast i8 addrspace(1)* %65 to i32 addrspace(1)*
  store i32 %28, i32 addrspace(1)* %66, align 4
  %67 = bitcast i32 addrspace(1)* %0 to i8 addrspace(1)*
  %68 = getelementptr inbounds i8, i8 addrspace(1)* %67, i64 12
  %69 = bitcast i8 addrspace(1)* %68 to i32 addrspace(1)*
  store i32 %29, i32 addrspace(1)* %69, align 4
  %70 = bitcast i32 addrspace(1)* %0 to i8 addrspace(1)*
  %71 = getelementptr inbounds i8, i8 addrspace(1)* %70, i64 16
  %72 = bitcast i8 addrspace(1)* %71 to i32 addrspace(1)*
  store i32 %32, i32 addrspace(1)* %72, align 4
  %73 = bitcast i32 addrspace(1)* %0 to i8 addrspace(1)*
  %74 = getelementptr inbounds i8, i8 addrspace(1)* %73, i64 20
  %75 = bitcast i8 addrspace(1)* %74 to i32 addrspace(1)*
  store i32 %39, i32 addrspace(1)* %75, align 4
  %76 = bitcast i32 addrspace(1)* %0 to i8 addrspace(1)*
  %77 = getelementptr inbounds i8, i8 addrspace(1)* %76, i64 24
  %78 = bitcast i8 addrspace(1)* %77 to i32 addrspace(1)*
  store i32 %60, i32 addrspace(1)* %78, align 4
  br label %79

79:                                               ; preds = %57, %1
  ret void
}

define spir_kernel void @count(i32 addrspace(1)* %0, i32 addrspace(1)* %1) #0 !kernel_arg_addr_space !12 !kernel_arg_access_qual !13 !kernel_arg_type !14 !kernel_arg_type_qual !15 !kernel_arg_base_type !16 {
  %3 = call spir_func i64 @_Z12get_group_idj(i32 0) #2
  %4 = insertelement <3 x i64> poison, i64 %3, i32 0
  %5 = call spir_func i64 @_Z12get_group_idj(i32 1) #2
  %6 = insertelement <3 x i64> %4, i64 %5, i32 1
  %7 = call spir_func i64 @_Z12get_group_idj(i32 2) #2
  %8 = insertelement <3 x i64> %6, i64 %7, i32 2
  %9 = extractelement <3 x i64> %8, i32 0
  %10 = select i1 true, i64 %9, i64 0
  %11 = trunc i64 %10 to i32
  %12 = call spir_func i64 @_Z14get_local_sizej(i32 0) #2
  %13 = insertelement <3 x i64> poison, i64 %12, i32 0
  %14 = call spir_func i64 @_Z14get_local_sizej(i32 1) #2
  %15 = insertelement <3 x i64> %13, i64 %14, i32 1
  %16 = call spir_func i64 @_Z14get_local_sizej(i32 2) #2
  %17 = insertelement <3 x i64> %15, i64 %16, i32 2
  %18 = extractelement <3 x i64> %17, i32 0
  %19 = select i1 true, i64 %18, i64 1
  %20 = trunc i64 %19 to i32
  %21 = mul i32 %11, %20
  %22 = call spir_func i64 @_Z12get_local_idj(i32 0) #2
  %23 = insertelement <3 x i64> poison, i64 %22, i32 0
  %24 = call spir_func i64 @_Z12get_local_idj(i32 1) #2
  %25 = insertelement <3 x i64> %23, i64 %24, i32 1
  %26 = call spir_func i64 @_Z12get_local_idj(i32 2) #2
  %27 = insertelement <3 x i64> %25, i64 %26, i32 2
  %28 = extractelement <3 x i64> %27, i32 0
  %29 = select i1 true, i64 %28, i64 0
  %30 = trunc i64 %29 to i32
  %31 = add i32 %21, %30
  %32 = call spir_func i32 @_Z10atomic_addPU3AS1Vii(i32 addrspace(1)* %0, i32 %31) #1
  %33 = bitcast i32 addrspace(1)* %0 to i8 addrspace(1)*
  %34 = getelementptr inbounds i8, i8 addrspace(1)* %33, i64 4
  %35 = call spir_func i32 @atomic.uincwrap.monotonic.device.p1.i32(i8 addrspace(1)* %34, i32 3) #1
  %36 = bitcast i32 addrspace(1)* %0 to i8 addrspace(1)*
  %37 = getelementptr inbounds i8, i8 addrspace(1)* %36, i64 8
  %38 = add nsw i32 %31, -5
  %39 = bitcast i8 addrspace(1)* %37 to i32 addrspace(1)*
  %40 = call spir_func i32 @_Z10atomic_maxPU3AS1Vjj(i32 addrspace(1)* %39, i32 %38) #1
  %41 = bitcast i32 addrspace(1)* %0 to i8 addrspace(1)*
  %42 = getelementptr inbounds i8, i8 addrspace(1)* %41, i64 12
  %43 = bitcast i8 addrspace(1)* %42 to i32 addrspace(1)*
  %44 = call spir_func i32 @_Z10atomic_maxPU3AS1Vii(i32 addrspace(1)* %43, i32 %38) #1
  %45 = bitcast i32 addrspace(1)* %0 to i8 addrspace(1)*
  %46 = getelementptr inbounds i8, i8 addrspace(1)* %45, i64 16
  %47 = bitcast i8 addrspace(1)* %46 to i32 addrspace(1)*
  %48 = call spir_func i32 @_Z14atomic_cmpxchgPU3AS1Viii(i32 addrspace(1)* %47, i32 0, i32 7) #1
  %49 = icmp eq i32 %48, 0
  %50 = insertvalue %structtype undef, i32 %48, 0
  %51 = insertvalue %structtype %50, i1 %49, 1
  %52 = extractvalue %structtype %51, 0
  %53 = call spir_func float @atomic.fadd.monotonic.device.p1.f32(i32 addrspace(1)* %1, float 5.000000e-01) #1
  ret void
}

define internal spir_func i32 @atomic.uincwrap.monotonic.device.p1.i32(i8 addrspace(1)* %0, i32 %1) #1 {
entry:
  %2 = bitcast i8 addrspace(1)* %0 to i32 addrspace(1)*
  %3 = call spir_func i32 @_Z10atomic_addPU3AS1Vii(i32 addrspace(1)* %2, i32 0) #1
  br label %loop

loop:                                             ; preds = %loop, %entry
  %4 = phi i32 [ %3, %entry ], [ %9, %loop ]
  %5 = add i32 %4, 1
  %6 = icmp ult i32 %4, %1
  %7 = select i1 %6, i32 %5, i32 0
  %8 = bitcast i8 addrspace(1)* %0 to i32 addrspace(1)*
  %9 = call spir_func i32 @_Z14atomic_cmpxchgPU3AS1Viii(i32 addrspace(1)* %8, i32 %4, i32 %7) #1
  %10 = icmp ne i32 %9, %4
  br i1 %10, label %loop, label %done

done:                                             ; preds = %loop
  ret i32 %9
}

define internal spir_func float @atomic.fadd.monotonic.device.p1.f32(i32 addrspace(1)* %0, float %1) #1 {
entry:
  %2 = call spir_func i32 @_Z10atomic_addPU3AS1Vii(i32 addrspace(1)* %0, i32 0) #1
  br label %loop

loop:                                             ; preds = %loop, %entry
  %3 = phi i32 [ %2, %entry ], [ %7, %loop ]
  %4 = bitcast i32 %3 to float
  %5 = fadd float %4, %1
  %6 = bitcast float %5 to i32
  %7 = call spir_func i32 @_Z14atomic_cmpxchgPU3AS1Viii(i32 addrspace(1)* %0, i32 %3, i32 %6) #1
  %8 = icmp ne i32 %7, %3
  br i1 %8, label %loop, label %done

done:                                             ; preds = %loop
  %9 = bitcast i32 %7 to float
  ret float %9
}

declare spir_func i32 @_Z22get_sub_group_local_idv() #2

declare spir_func i64 @_Z12get_local_idj(i32) #2

declare spir_func i64 @_Z12get_group_idj(i32) #2

declare spir_func i64 @_Z14get_local_sizej(i32) #2

declare spir_func i32 @_Z17sub_group_shuffleij(i32, i32) #3

declare spir_func <4 x i32> @_Z16sub_group_balloti(i32) #3

declare spir_func i32 @_Z13sub_group_anyi(i32) #3

declare spir_func i32 @_Z13sub_group_alli(i32) #3

declare spir_func i32 @_Z10atomic_addPU3AS1Vii(i32 addrspace(1)*, i32) #1

declare spir_func i32 @_Z10atomic_maxPU3AS1Vjj(i32 addrspace(1)*, i32) #1

declare spir_func i32 @_Z10atomic_maxPU3AS1Vii(i32 addrspace(1)*, i32) #1

declare spir_func i32 @_Z14atomic_cmpxchgPU3AS1Viii(i32 addrspace(1)*, i32, i32) #1

attributes #0 = { noinline nounwind }
attributes #1 = { nounwind }
attributes #2 = { nounwind readnone willreturn }
attributes #3 = { convergent nounwind }

!spirv.MemoryModel = !{!0}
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
!6 = !{i32 1}
!7 = !{!"none"}
!8 = !{!"int*"}
!9 = !{!""}
!10 = !{!"int*"}
!11 = !{i32 32}
!12 = !{i32 1, i32 1}
!13 = !{!"none", !"none"}
!14 = !{!"int*", !"int*"}
!15 = !{!"", !""}
!16 = !{!"int*", !"int*"}
