; ModuleID = '<stdin>'
source_filename = "<stdin>"
target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64-unknown-unknown"

%node = type { ptr addrspace(1), i32 }

; Function Attrs: nounwind
define spir_func i32 @key(ptr byval(%node) %copy) #0 {
  %field = getelementptr inbounds %node, ptr %copy, i32 0, i32 1
  %key = load i32, ptr %field, align 4
  ret i32 %key
}

; Function Attrs: nounwind
define spir_kernel void @choose(ptr addrspace(1) %out, i32 %which) #0 !kernel_arg_addr_space !5 !kernel_arg_access_qual !6 !kernel_arg_type !7 !kernel_arg_type_qual !8 !kernel_arg_base_type !7 {
entry:
  %local = alloca %node, align 8
  %table = alloca [4 x i32], align 4
  store [4 x i32] zeroinitializer, ptr %table, align 4
  %0 = bitcast ptr %local to ptr
  %key = call spir_func i32 @key(ptr byval(%node) %0) #0
  %first = icmp eq i32 %which, %key
  %1 = bitcast ptr %table to ptr
  br i1 %first, label %other, label %join

other:                                            ; preds = %entry
  %2 = bitcast ptr %local to ptr
  br label %join

join:                                             ; preds = %other, %entry
  %chosen = phi ptr [ %1, %entry ], [ %2, %other ]
  %3 = bitcast ptr %chosen to ptr
  %value = load i32, ptr %3, align 4
  store i32 %value, ptr addrspace(1) %out, align 4
  %4 = bitcast ptr addrspace(1) %out to ptr addrspace(1)
  %pair = call spir_func <2 x i32> @_Z6vload2mPU3AS1Ki(i64 1, ptr addrspace(1) %4) #0
  call spir_func void @_Z8prefetchPU3AS1Kcm(ptr addrspace(1) %out, i64 12) #0
  ret void
}

; Function Attrs: nounwind
declare spir_func <2 x i32> @_Z6vload2mPU3AS1Ki(i64, ptr addrspace(1)) #0

; Function Attrs: nounwind
declare spir_func void @_Z8prefetchPU3AS1Kcm(ptr addrspace(1), i64) #0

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
!7 = !{!"void*", !"int"}
!8 = !{!"", !""}
