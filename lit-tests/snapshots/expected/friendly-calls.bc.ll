; ModuleID = '<stdin>'
source_filename = "<stdin>"
target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64-unknown-unknown"

%pair = type { i32, i32 }
%half = type { half }

; Function Attrs: nounwind
define spir_func void @calls(ptr %out, <2 x float> %v, i32 %n, i64 %axis) #0 {
  %z = call spir_func i64 @_Z14get_local_sizej(i32 2) #2
  %1 = trunc i64 %axis to i32
  %any = call spir_func i64 @_Z14get_local_sizej(i32 %1) #2
  %2 = call spir_func <2 x i32> @_Z5isnanDv2_f(<2 x float> %v) #0
  %3 = trunc <2 x i32> %2 to <2 x i8>
  %4 = trunc <2 x i8> %3 to <2 x i1>
  %nan = select <2 x i1> %4, <2 x i8> splat (i8 -1), <2 x i8> zeroinitializer
  call spir_func void @_Z20__spirv_UMulExtendedjj(ptr sret(%pair) %out, i32 %n, i32 42) #0
  ret void
}

; Function Attrs: nounwind
declare spir_func void @_Z20__spirv_UMulExtendedjj(ptr sret(%pair), i32, i32) #0

; Function Attrs: convergent nounwind
define spir_func void @wrapped(ptr %result, ptr %value) #1 {
  %1 = load %half, ptr %value, align 2
  %2 = extractvalue %half %1, 0
  %3 = call spir_func half @_Z17sub_group_shuffleDhj(half %2, i32 1) #1
  %4 = insertvalue %half %1, half %3, 0
  store %half %4, ptr %result, align 2
  ret void
}

; Function Attrs: nounwind willreturn memory(none)
declare spir_func i64 @_Z14get_local_sizej(i32) #2

; Function Attrs: nounwind
declare spir_func <2 x i32> @_Z5isnanDv2_f(<2 x float>) #0

; Function Attrs: convergent nounwind
declare spir_func half @_Z17sub_group_shuffleDhj(half, i32) #1

attributes #0 = { nounwind }
attributes #1 = { convergent nounwind }
attributes #2 = { nounwind willreturn memory(none) }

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
