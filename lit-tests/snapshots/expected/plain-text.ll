target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64-unknown-unknown"

@0 = private unnamed_addr constant [11 x i8] c"hot \22path\22\00", section "llvm.metadata"
@1 = private unnamed_addr constant [21 x i8] c"hot \22path\22: 12, fast\00", section "llvm.metadata"

define spir_func i32 @marked(i32 %x) #0 {
  %1 = call i32 @llvm.annotation.i32(i32 %x, i8* getelementptr inbounds ([11 x i8], [11 x i8]* @0, i32 0, i32 0), i8* poison, i32 poison)
  ret i32 %1
}

define spir_func void @marked_pointer(i8* %p) #0 {
  %1 = call i8* @llvm.ptr.annotation.p0i8(i8* %p, i8* getelementptr inbounds ([21 x i8], [21 x i8]* @1, i32 0, i32 0), i8* poison, i32 poison, i8* poison)
  store i8 0, i8* %1, align 1
  ret void
}

declare i32 @llvm.annotation.i32(i32, i8*, i8*, i32)

declare i8* @llvm.ptr.annotation.p0i8(i8*, i8*, i8*, i32, i8*)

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
