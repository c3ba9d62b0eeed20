target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64-unknown-unknown"

%Even = type { half addrspace(1)*, %Odd addrspace(1)* }
%Odd = type { [2 x %Even addrspace(1)*] }

define spir_kernel void @chain(%Even addrspace(1)* %head, <4 x float> addrspace(3)* %scratch) #0 !kernel_arg_addr_space !6 !kernel_arg_access_qual !7 !kernel_arg_type !8 !kernel_arg_type_qual !9 !kernel_arg_base_type !10 {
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
!6 = !{i32 1, i32 3}
!7 = !{!"none", !"none"}
!8 = !{!"Even*", !"float4*"}
!9 = !{!"", !""}
!10 = !{!"Even*", !"float4*"}
