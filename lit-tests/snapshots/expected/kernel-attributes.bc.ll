; ModuleID = '<stdin>'
source_filename = "<stdin>"
target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64-unknown-unknown"

; Function Attrs: nounwind
define spir_kernel void @described(ptr addrspace(1) noalias align 8 captures(none) %0, ptr addrspace(3) align 4 %1, target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 1) %2, target("spirv.Sampler") %3, i8 zeroext %4) #0 !kernel_arg_addr_space !6 !kernel_arg_access_qual !7 !kernel_arg_type !8 !kernel_arg_type_qual !9 !kernel_arg_base_type !8 !reqd_work_group_size !10 !work_group_size_hint !11 !vec_type_hint !12 !intel_reqd_sub_group_size !13 !reqd_sub_group_size !13 {
  %6 = load volatile i32, ptr addrspace(3) %1, align 4
  %7 = uitofp i32 %6 to float
  %8 = insertelement <2 x float> undef, float %7, i32 0
  %9 = uitofp i8 %4 to float
  %10 = insertelement <2 x float> %8, float %9, i32 1
  store <2 x float> %10, ptr addrspace(1) %0, align 8
  ret void
}

; Function Attrs: alwaysinline nounwind
define spir_func void @__clang_ocl_kern_imp_described(ptr addrspace(1) noalias align 8 captures(none) %0, ptr addrspace(3) align 4 %1, target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 1) %2, target("spirv.Sampler") %3, i8 zeroext %4) #1 {
  %6 = load volatile i32, ptr addrspace(3) %1, align 4
  %7 = uitofp i32 %6 to float
  %8 = insertelement <2 x float> undef, float %7, i32 0
  %9 = uitofp i8 %4 to float
  %10 = insertelement <2 x float> %8, float %9, i32 1
  store <2 x float> %10, ptr addrspace(1) %0, align 8
  ret void
}

attributes #0 = { nounwind }
attributes #1 = { alwaysinline nounwind }

!spirv.MemoryModel = !{!0}
!opencl.enable.FP_CONTRACT = !{}
!spirv.Source = !{!1}
!opencl.spir.version = !{!2}
!opencl.ocl.version = !{!2}
!opencl.used.extensions = !{!3}
!opencl.used.optional.core.features = !{!4}
!spirv.Generator = !{!5}

!0 = !{i32 2, i32 2}
!1 = !{i32 3, i32 200000}
!2 = !{i32 2, i32 0}
!3 = !{}
!4 = !{!"cl_images"}
!5 = !{i16 0, i16 0}
!6 = !{i32 1, i32 3, i32 1, i32 0, i32 0}
!7 = !{!"none", !"none", !"write_only", !"none", !"none"}
!8 = !{!"float2*", !"int*", !"image2d_t", !"sampler_t", !"uchar"}
!9 = !{!"restrict", !"volatile", !"", !"", !""}
!10 = !{i32 8, i32 4, i32 1}
!11 = !{i32 2, i32 1, i32 1}
!12 = !{<4 x float> undef, i32 1}
!13 = !{i32 16}
