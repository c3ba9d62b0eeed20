target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64-unknown-unknown"

define spir_kernel void @described(ptr addrspace(1) noalias nocapture align 8 %0, ptr addrspace(3) align 4 %1, target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 1) %2, target("spirv.Sampler") %3, i8 zeroext %4) #0 !kernel_arg_addr_space !7 !kernel_arg_access_qual !8 !kernel_arg_type !9 !kernel_arg_type_qual !10 !kernel_arg_base_type !11 !reqd_work_group_size !12 !work_group_size_hint !13 !vec_type_hint !14 !intel_reqd_sub_group_size !15 !reqd_sub_group_size !15 {
  %6 = load volatile i32, ptr addrspace(3) %1, align 4
  %7 = uitofp i32 %6 to float
  %8 = insertelement <2 x float> undef, float %7, i32 0
  %9 = uitofp i8 %4 to float
  %10 = insertelement <2 x float> %8, float %9, i32 1
  store <2 x float> %10, ptr addrspace(1) %0, align 8
  ret void
}

define spir_func void @__clang_ocl_kern_imp_described(ptr addrspace(1) noalias nocapture align 8 %0, ptr addrspace(3) align 4 %1, target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 1) %2, target("spirv.Sampler") %3, i8 zeroext %4) #1 {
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
!opencl.ocl.version = !{!3}
!opencl.used.extensions = !{!4}
!opencl.used.optional.core.features = !{!5}
!spirv.Generator = !{!6}

!0 = !{i32 2, i32 2}
!1 = !{i32 3, i32 200000}
!2 = !{i32 2, i32 0}
!3 = !{i32 2, i32 0}
!4 = !{}
!5 = !{!"cl_images"}
!6 = !{i16 0, i16 0}
!7 = !{i32 1, i32 3, i32 1, i32 0, i32 0}
!8 = !{!"none", !"none", !"write_only", !"none", !"none"}
!9 = !{!"float2*", !"int*", !"image2d_t", !"sampler_t", !"uchar"}
!10 = !{!"restrict", !"volatile", !"", !"", !""}
!11 = !{!"float2*", !"int*", !"image2d_t", !"sampler_t", !"uchar"}
!12 = !{i32 8, i32 4, i32 1}
!13 = !{i32 2, i32 1, i32 1}
!14 = !{<4 x float> undef, i32 1}
!15 = !{i32 16}
