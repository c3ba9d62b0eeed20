target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64-unknown-unknown"

define internal spir_func void @row(i16 addrspace(1)* %in, i16 addrspace(1)* %out) #0 {
  %1 = load i16, i16 addrspace(1)* %in, align 4
  %2 = bitcast i16 addrspace(1)* %in to i8 addrspace(1)*
  %3 = getelementptr i8, i8 addrspace(1)* %2, i64 2
  %4 = load i8, i8 addrspace(1)* %3, align 2
  %5 = zext i16 %1 to i32
  %6 = zext i8 %4 to i32
  %7 = shl i32 %6, 16
  %8 = and i32 %7, 16777215
  %9 = or i32 %5, %8
  %10 = add i32 %9, 3
  %sum.zext = and i32 %10, 16777215
  %11 = shl i32 %sum.zext, 8
  %12 = ashr i32 %11, 8
  %13 = ashr i32 %12, 4
  %14 = and i32 %13, 16777215
  %15 = trunc i32 %sum.zext to i16
  %16 = lshr i32 %sum.zext, 16
  %17 = trunc i32 %16 to i8
  store i16 %15, i16 addrspace(1)* %out, align 4
  %18 = bitcast i16 addrspace(1)* %out to i8 addrspace(1)*
  %19 = getelementptr i8, i8 addrspace(1)* %18, i64 2
  store i8 %17, i8 addrspace(1)* %19, align 2
  %20 = shl i32 %14, 8
  %shifted.sext = ashr i32 %20, 8
  %21 = bitcast i16 addrspace(1)* %out to i32 addrspace(1)*
  %out1 = getelementptr i32, i32 addrspace(1)* %21, i64 1
  store i32 %shifted.sext, i32 addrspace(1)* %out1, align 4
  %out2 = getelementptr i32, i32 addrspace(1)* %21, i64 2
  store i32 %sum.zext, i32 addrspace(1)* %out2, align 4
  ret void
}

define spir_kernel void @test([1 x i32] addrspace(1)* %in, [3 x i32] addrspace(1)* %out) #0 !kernel_arg_addr_space !6 !kernel_arg_access_qual !7 !kernel_arg_type !8 !kernel_arg_type_qual !9 !kernel_arg_base_type !10 {
entry:
  br label %loop

loop:                                             ; preds = %loop, %entry
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %src = getelementptr [1 x i32], [1 x i32] addrspace(1)* %in, i64 %i
  %dst = getelementptr [3 x i32], [3 x i32] addrspace(1)* %out, i64 %i
  %0 = bitcast [1 x i32] addrspace(1)* %src to i16 addrspace(1)*
  %1 = bitcast [3 x i32] addrspace(1)* %dst to i16 addrspace(1)*
  call spir_func void @row(i16 addrspace(1)* %0, i16 addrspace(1)* %1) #0
  %next = add i64 %i, 1
  %more = icmp ult i64 %next, 3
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
!opencl.used.optional.core.features = !{!4}
!spirv.Generator = !{!5}

!0 = !{i32 2, i32 2}
!1 = !{i32 0, i32 0}
!2 = !{i32 1, i32 2}
!3 = !{}
!4 = !{}
!5 = !{i16 0, i16 0}
!6 = !{i32 1, i32 1}
!7 = !{!"none", !"none"}
!8 = !{!"int[1]*", !"int[3]*"}
!9 = !{!"", !""}
!10 = !{!"int[1]*", !"int[3]*"}
