target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64-unknown-unknown"

define internal spir_func void @row(i8 addrspace(1)* %in, i8 addrspace(1)* %out) #0 {
  %value = load i8, i8 addrspace(1)* %in, align 4
  %1 = bitcast i8 addrspace(1)* %in to i32 addrspace(1)*
  %in1 = getelementptr i32, i32 addrspace(1)* %1, i64 1
  %n = load i32, i32 addrspace(1)* %in1, align 4
  %length = zext i32 %n to i64
  %to = getelementptr i8, i8 addrspace(1)* %out, i64 1
  call void @llvm.memset.p1i8.i64(i8 addrspace(1)* %to, i8 %value, i64 %length, i1 false)
  ret void
}

define spir_kernel void @test([2 x i32] addrspace(1)* %in, [3 x i32] addrspace(1)* %out) #0 !kernel_arg_addr_space !6 !kernel_arg_access_qual !7 !kernel_arg_type !8 !kernel_arg_type_qual !9 !kernel_arg_base_type !10 {
entry:
  br label %loop

loop:                                             ; preds = %loop, %entry
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %src = getelementptr [2 x i32], [2 x i32] addrspace(1)* %in, i64 %i
  %dst = getelementptr [3 x i32], [3 x i32] addrspace(1)* %out, i64 %i
  %0 = bitcast [2 x i32] addrspace(1)* %src to i8 addrspace(1)*
  %1 = bitcast [3 x i32] addrspace(1)* %dst to i8 addrspace(1)*
  call spir_func void @row(i8 addrspace(1)* %0, i8 addrspace(1)* %1) #0
  %next = add i64 %i, 1
  %more = icmp ult i64 %next, 4
  br i1 %more, label %loop, label %done

done:                                             ; preds = %loop
  ret void
}

declare void @llvm.memset.p1i8.i64(i8 addrspace(1)*, i8, i64, i1)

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
!8 = !{!"int[2]*", !"int[3]*"}
!9 = !{!"", !""}
!10 = !{!"int[2]*", !"int[3]*"}
