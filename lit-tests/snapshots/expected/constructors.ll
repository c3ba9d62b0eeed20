target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64-unknown-unknown"

@llvm.global_ctors = appending global [1 x { i32, void ()*, i8* }] [{ i32, void ()*, i8* } { i32 65535, void ()* @set_up, i8* null }]
@llvm.global_dtors = appending global [1 x { i32, void ()*, i8* }] [{ i32, void ()*, i8* } { i32 65535, void ()* @tear_down, i8* null }]

define spir_kernel void @set_up() #0 !kernel_arg_addr_space !8 !kernel_arg_access_qual !9 !kernel_arg_type !10 !kernel_arg_type_qual !11 !kernel_arg_base_type !12 {
  ret void
}

define spir_kernel void @tear_down() #0 !kernel_arg_addr_space !13 !kernel_arg_access_qual !14 !kernel_arg_type !15 !kernel_arg_type_qual !16 !kernel_arg_base_type !17 {
  ret void
}

attributes #0 = { nounwind }

!spirv.MemoryModel = !{!0}
!opencl.enable.FP_CONTRACT = !{}
!spirv.Source = !{!1}
!opencl.spir.version = !{!2}
!opencl.cxx.version = !{!3}
!opencl.ocl.version = !{!4}
!opencl.used.extensions = !{!5}
!opencl.used.optional.core.features = !{!6}
!spirv.Generator = !{!7}

!0 = !{i32 2, i32 2}
!1 = !{i32 6, i32 202100000}
!2 = !{i32 2, i32 0}
!3 = !{i32 2021, i32 0}
!4 = !{i32 3, i32 0}
!5 = !{}
!6 = !{}
!7 = !{i16 0, i16 0}
!8 = !{}
!9 = !{}
!10 = !{}
!11 = !{}
!12 = !{}
!13 = !{}
!14 = !{}
!15 = !{}
!16 = !{}
!17 = !{}
