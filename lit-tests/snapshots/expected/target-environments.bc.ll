; ModuleID = '<stdin>'
source_filename = "<stdin>"
target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64-unknown-unknown"

; Function Attrs: convergent nounwind
define spir_func void @names(ptr addrspace(1) %0, ptr addrspace(1) %1) #0 {
  %3 = call spir_func i64 @_Z12get_local_idj(i32 0) #1
  %4 = insertelement <3 x i64> poison, i64 %3, i32 0
  %5 = call spir_func i64 @_Z12get_local_idj(i32 1) #1
  %6 = insertelement <3 x i64> %4, i64 %5, i32 1
  %7 = call spir_func i64 @_Z12get_local_idj(i32 2) #1
  %8 = insertelement <3 x i64> %6, i64 %7, i32 2
  %9 = extractelement <3 x i64> %8, i32 1
  %10 = select i1 true, i64 %9, i64 0
  %11 = addrspacecast ptr addrspace(1) %1 to ptr addrspace(4)
  %12 = call spir_func <2 x float> @_Z6vload2mPU3AS4Kf(i64 %10, ptr addrspace(4) %11) #2
  %13 = call spir_func <2 x i32> @_Z21convert_uint2_sat_rtpDv2_f(<2 x float> %12) #2
  %14 = extractelement <2 x i32> %13, i32 0
  %15 = call spir_func i32 @_Z10atomic_maxPU3AS1Vjj(ptr addrspace(1) %0, i32 %14) #2
  call spir_func void @_Z22atomic_work_item_fencej12memory_order12memory_scope(i32 2, i32 3, i32 2) #2
  call spir_func void @_Z17sub_group_barrierj12memory_scope(i32 1, i32 1) #0
  ret void
}

; Function Attrs: nounwind willreturn memory(none)
declare spir_func i64 @_Z12get_local_idj(i32) #1

; Function Attrs: nounwind
declare spir_func <2 x float> @_Z6vload2mPU3AS4Kf(i64, ptr addrspace(4)) #2

; Function Attrs: nounwind
declare spir_func <2 x i32> @_Z21convert_uint2_sat_rtpDv2_f(<2 x float>) #2

; Function Attrs: nounwind
declare spir_func i32 @_Z10atomic_maxPU3AS1Vjj(ptr addrspace(1), i32) #2

; Function Attrs: nounwind
declare spir_func void @_Z22atomic_work_item_fencej12memory_order12memory_scope(i32, i32, i32) #2

; Function Attrs: convergent nounwind
declare spir_func void @_Z17sub_group_barrierj12memory_scope(i32, i32) #0

attributes #0 = { convergent nounwind }
attributes #1 = { nounwind willreturn memory(none) }
attributes #2 = { nounwind }

!spirv.MemoryModel = !{!0}
!opencl.enable.FP_CONTRACT = !{}
!spirv.Source = !{!1}
!opencl.spir.version = !{!2}
!opencl.ocl.version = !{!2}
!opencl.used.extensions = !{!3}
!opencl.used.optional.core.features = !{!3}
!spirv.Generator = !{!4}

!0 = !{i32 2, i32 2}
!1 = !{i32 3, i32 200000}
!2 = !{i32 2, i32 0}
!3 = !{}
!4 = !{i16 0, i16 0}
