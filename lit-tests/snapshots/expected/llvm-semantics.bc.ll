; ModuleID = '<stdin>'
source_filename = "<stdin>"
target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64-unknown-unknown"

; Function Attrs: nounwind
define internal spir_func i32 @sin(ptr addrspace(1) %global, ptr addrspace(1) %"a b\0A*/c") #0 {
  store i32 5, ptr addrspace(1) %global, align 4
  store float 1.000000e+00, ptr addrspace(1) %"a b\0A*/c", align 4
  %int = load i32, ptr addrspace(1) %global, align 4
  ret i32 %int
}

; Function Attrs: nounwind
define spir_kernel void @semantics(ptr addrspace(1) %out, i32 %n) #0 !kernel_arg_addr_space !5 !kernel_arg_access_qual !6 !kernel_arg_type !7 !kernel_arg_type_qual !8 !kernel_arg_base_type !7 !reqd_work_group_size !9 {
entry:
  %zero = sub i32 %n, 3
  %same = getelementptr i32, ptr addrspace(1) %out, i32 %zero
  %0 = bitcast ptr addrspace(1) %same to ptr addrspace(1)
  %punned = call spir_func i32 @sin(ptr addrspace(1) %out, ptr addrspace(1) %0) #0
  %triple = getelementptr i32, ptr addrspace(1) %out, i32 1
  %1 = bitcast ptr addrspace(1) %triple to ptr addrspace(1)
  store <3 x i32> <i32 1, i32 2, i32 3>, ptr addrspace(1) %1, align 4
  %fifth = getelementptr i32, ptr addrspace(1) %out, i32 5
  store i32 %punned, ptr addrspace(1) %fifth, align 4
  %2 = and i32 %n, 1
  %odd = icmp ne i32 %2, 0
  br i1 %odd, label %swap, label %side

side:                                             ; preds = %done, %entry
  %start = phi i32 [ 0, %entry ], [ %next, %done ]
  br label %swap

swap:                                             ; preds = %swap, %side, %entry
  %a = phi i32 [ 1, %entry ], [ 1, %side ], [ %b, %swap ]
  %b = phi i32 [ 2, %entry ], [ 2, %side ], [ %a, %swap ]
  %i = phi i32 [ 0, %entry ], [ %start, %side ], [ %next, %swap ]
  %next = add i32 %i, 1
  %more = icmp slt i32 %i, %n
  br i1 %more, label %swap, label %done

done:                                             ; preds = %swap
  %tens = mul i32 %a, 10
  %both = add i32 %tens, %b
  %last = getelementptr i32, ptr addrspace(1) %out, i32 6
  store i32 %both, ptr addrspace(1) %last, align 4
  %never = icmp eq i32 %both, 0
  br i1 %never, label %side, label %exit

exit:                                             ; preds = %done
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
!5 = !{i32 1, i32 0}
!6 = !{!"none", !"none"}
!7 = !{!"int*", !"int"}
!8 = !{!"", !""}
!9 = !{i32 1, i32 1, i32 1}
