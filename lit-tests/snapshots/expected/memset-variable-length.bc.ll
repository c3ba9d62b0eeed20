; ModuleID = '<stdin>'
source_filename = "<stdin>"
target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64-unknown-unknown"

; Function Attrs: nounwind
define internal spir_func void @row(ptr addrspace(1) %in, ptr addrspace(1) %out) #0 {
  %value = load i8, ptr addrspace(1) %in, align 4
  %1 = bitcast ptr addrspace(1) %in to ptr addrspace(1)
  %in1 = getelementptr i32, ptr addrspace(1) %1, i64 1
  %n = load i32, ptr addrspace(1) %in1, align 4
  %length = zext i32 %n to i64
  %to = getelementptr i8, ptr addrspace(1) %out, i64 1
  call void @llvm.memset.p1.i64(ptr addrspace(1) %to, i8 %value, i64 %length, i1 false)
  ret void
}

; Function Attrs: nounwind
define spir_kernel void @test(ptr addrspace(1) %in, ptr addrspace(1) %out) #0 !kernel_arg_addr_space !5 !kernel_arg_access_qual !6 !kernel_arg_type !7 !kernel_arg_type_qual !8 !kernel_arg_base_type !7 {
entry:
  br label %loop

loop:                                             ; preds = %loop, %entry
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %src = getelementptr [2 x i32], ptr addrspace(1) %in, i64 %i
  %dst = getelementptr [3 x i32], ptr addrspace(1) %out, i64 %i
  %0 = bitcast ptr addrspace(1) %src to ptr addrspace(1)
  %1 = bitcast ptr addrspace(1) %dst to ptr addrspace(1)
  call spir_func void @row(ptr addrspace(1) %0, ptr addrspace(1) %1) #0
  %next = add i64 %i, 1
  %more = icmp ult i64 %next, 4
  br i1 %more, label %loop, label %done

done:                                             ; preds = %loop
  ret void
}

; Function Attrs: nocallback nofree nounwind willreturn memory(argmem: write)
declare void @llvm.memset.p1.i64(ptr addrspace(1) writeonly captures(none), i8, i64, i1 immarg) #1

attributes #0 = { nounwind }
attributes #1 = { nocallback nofree nounwind willreturn memory(argmem: write) }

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
!7 = !{!"int[2]*", !"int[3]*"}
!8 = !{!"", !""}
