target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64-unknown-unknown"

define spir_func void @copy(i8* %from) #0 {
  %cell = alloca i32, align 4
  %bytes = bitcast i32* %cell to i8*
  call void @llvm.lifetime.start.p0i32(i64 4, i32* %cell)
  call void @llvm.memcpy.p0i8.p0i8.i64(i8* %bytes, i8* %from, i64 4, i1 false)
  ret void
}

declare void @llvm.lifetime.start.p0i32(i64, i32*)

declare void @llvm.memcpy.p0i8.p0i8.i64(i8*, i8*, i64, i1)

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
