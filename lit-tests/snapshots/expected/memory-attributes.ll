target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64-unknown-unknown"

%structtype = type { i32, float }

@table = addrspace(1) global i32 7
@0 = private unnamed_addr constant [13 x i8] c"{register:1}\00", section "llvm.metadata"
@1 = private unnamed_addr constant [41 x i8] c"{memory:MLAB}{bank_bits:4,5}{colour:red}\00", section "llvm.metadata"
@2 = private unnamed_addr constant [19 x i8] c"{merge:left:depth}\00", section "llvm.metadata"
@llvm.global.annotations = appending global [1 x { ptr, ptr, ptr, i32, ptr }] [{ ptr, ptr, ptr, i32, ptr } { ptr addrspacecast (ptr addrspace(1) @table to ptr), ptr getelementptr inbounds ([13 x i8], ptr @0, i32 0, i32 0), ptr poison, i32 poison, ptr poison }], section "llvm.metadata"

define spir_kernel void @attributes() #0 !kernel_arg_addr_space !6 !kernel_arg_access_qual !7 !kernel_arg_type !8 !kernel_arg_type_qual !9 !kernel_arg_base_type !10 {
  %buffer = alloca [64 x i32], align 4
  call void @llvm.var.annotation.p0.p0(ptr %buffer, ptr getelementptr inbounds ([41 x i8], ptr @1, i32 0, i32 0), ptr poison, i32 poison, ptr poison)
  %pair = alloca %structtype, align 8
  %field = getelementptr inbounds %structtype, ptr %pair, i32 0, i32 1
  %1 = call ptr @llvm.ptr.annotation.p0.p0(ptr %field, ptr getelementptr inbounds ([19 x i8], ptr @2, i32 0, i32 0), ptr poison, i32 poison, ptr poison)
  %2 = bitcast ptr %1 to ptr
  %3 = bitcast ptr %2 to ptr
  store float 1.000000e+00, ptr %3, align 4
  ret void
}

declare void @llvm.var.annotation.p0.p0(ptr, ptr, ptr, i32, ptr)

declare ptr @llvm.ptr.annotation.p0.p0(ptr, ptr, ptr, i32, ptr)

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
!6 = !{}
!7 = !{}
!8 = !{}
!9 = !{}
!10 = !{}
