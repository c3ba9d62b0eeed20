target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64-unknown-unknown"

define spir_func void @f(ptr addrspace(1) %p) #0 {
  %matrix = call spir_func target("spirv.CooperativeMatrixKHR", float, 3, 8, 8, 2) @_Z85__spirv_CooperativeMatrixLoadKHR_RPU3AS143__spirv_CooperativeMatrixKHR__float_3_8_8_2PU3AS1fii(ptr addrspace(1) %p, i32 0, i32 8) #0
  %1 = call spir_func i32 @_Z34__spirv_CooperativeMatrixLengthKHRPU3AS143__spirv_CooperativeMatrixKHR__float_3_8_8_2(target("spirv.CooperativeMatrixKHR", float, 3, 8, 8, 2) zeroinitializer) #0
  %negated = call spir_func target("spirv.CooperativeMatrixKHR", float, 3, 8, 8, 2) @_Z15__spirv_FNegatePU3AS143__spirv_CooperativeMatrixKHR__float_3_8_8_2(target("spirv.CooperativeMatrixKHR", float, 3, 8, 8, 2) %matrix) #1
  call spir_func void @_Z33__spirv_CooperativeMatrixStoreKHRPU3AS1fPU3AS143__spirv_CooperativeMatrixKHR__float_3_8_8_2ii(ptr addrspace(1) %p, target("spirv.CooperativeMatrixKHR", float, 3, 8, 8, 2) %negated, i32 0, i32 8) #0
  ret void
}

declare spir_func target("spirv.CooperativeMatrixKHR", float, 3, 8, 8, 2) @_Z85__spirv_CooperativeMatrixLoadKHR_RPU3AS143__spirv_CooperativeMatrixKHR__float_3_8_8_2PU3AS1fii(ptr addrspace(1), i32, i32) #0

declare spir_func i32 @_Z34__spirv_CooperativeMatrixLengthKHRPU3AS143__spirv_CooperativeMatrixKHR__float_3_8_8_2(target("spirv.CooperativeMatrixKHR", float, 3, 8, 8, 2)) #0

declare spir_func target("spirv.CooperativeMatrixKHR", float, 3, 8, 8, 2) @_Z15__spirv_FNegatePU3AS143__spirv_CooperativeMatrixKHR__float_3_8_8_2(target("spirv.CooperativeMatrixKHR", float, 3, 8, 8, 2)) #1

declare spir_func void @_Z33__spirv_CooperativeMatrixStoreKHRPU3AS1fPU3AS143__spirv_CooperativeMatrixKHR__float_3_8_8_2ii(ptr addrspace(1), target("spirv.CooperativeMatrixKHR", float, 3, 8, 8, 2), i32, i32) #0

attributes #0 = { convergent nounwind }
attributes #1 = { nounwind }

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
