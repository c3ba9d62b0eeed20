; ModuleID = '<stdin>'
source_filename = "<stdin>"
target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64-unknown-unknown"

@0 = private unnamed_addr constant [11 x i8] c"hot \22path\22\00", section "llvm.metadata"
@1 = private unnamed_addr constant [21 x i8] c"hot \22path\22: 12, fast\00", section "llvm.metadata"

; Function Attrs: nounwind
define spir_func i32 @marked(i32 %x) #0 {
  %1 = call i32 @llvm.annotation.i32.p0(i32 %x, ptr @0, ptr poison, i32 poison)
  ret i32 %1
}

; Function Attrs: nounwind
define spir_func void @marked_pointer(ptr %p) #0 {
  %1 = call ptr @llvm.ptr.annotation.p0.p0(ptr %p, ptr @1, ptr poison, i32 poison, ptr poison)
  store i8 0, ptr %1, align 1
  ret void
}

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(inaccessiblemem: readwrite)
declare i32 @llvm.annotation.i32.p0(i32, ptr, ptr, i32) #1

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(inaccessiblemem: readwrite)
declare ptr @llvm.ptr.annotation.p0.p0(ptr, ptr, ptr, i32, ptr) #1

attributes #0 = { nounwind }
attributes #1 = { nocallback nofree nosync nounwind willreturn memory(inaccessiblemem: readwrite) }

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
