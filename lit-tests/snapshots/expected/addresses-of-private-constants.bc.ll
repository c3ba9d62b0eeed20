; ModuleID = '<stdin>'
source_filename = "<stdin>"
target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64-unknown-unknown"

%structtype = type <{ [1 x i8], [3 x i8], [3 x i32], [3 x i32], [4 x i8], [2 x i32], [3 x ptr], [1 x i32] }>

; Function Attrs: noinline nounwind
define spir_func i32 @last(i32 %index) #0 {
  %1 = alloca %structtype, align 16
  %2 = bitcast ptr %1 to ptr
  %3 = getelementptr inbounds i8, ptr %2, i64 4
  %4 = getelementptr inbounds i8, ptr %2, i64 16
  %5 = getelementptr inbounds i8, ptr %2, i64 0
  %6 = insertvalue [3 x ptr] undef, ptr %3, 0
  %7 = insertvalue [3 x ptr] %6, ptr %4, 1
  %8 = insertvalue [3 x ptr] %7, ptr %5, 2
  %9 = getelementptr inbounds i8, ptr %2, i64 32
  %10 = ptrtoint ptr %9 to i64
  %11 = getelementptr inbounds i8, ptr %2, i64 64
  %12 = ptrtoint ptr %11 to i64
  %13 = sub i64 %10, %12
  %14 = trunc i64 %13 to i32
  %15 = insertvalue [1 x i32] undef, i32 %14, 0
  %16 = insertvalue %structtype <{ [1 x i8] c"\05", [3 x i8] zeroinitializer, [3 x i32] [i32 11, i32 12, i32 13], [3 x i32] [i32 21, i32 22, i32 23], [4 x i8] zeroinitializer, [2 x i32] [i32 31, i32 32], [3 x ptr] undef, [1 x i32] undef }>, [3 x ptr] %8, 6
  %17 = insertvalue %structtype %16, [1 x i32] %15, 7
  store %structtype %17, ptr %1, align 16
  %18 = call spir_func i32 @last.body(i32 %index, ptr %1) #0
  ret i32 %18
}

; Function Attrs: noinline nounwind
define internal spir_func i32 @last.body(i32 %index, ptr %constants) #0 {
  %row = call spir_func ptr @by_table(i32 %index, ptr %constants) #0
  %at = getelementptr i32, ptr %row, i32 2
  %value = load i32, ptr %at, align 4
  ret i32 %value
}

; Function Attrs: noinline nounwind
define internal spir_func i32 @only_reads(i32 %index) #0 {
  %1 = alloca [2 x i32], align 4
  store [2 x i32] [i32 7, i32 8], ptr %1, align 4
  %2 = alloca i32, align 4
  store i32 undef, ptr %2, align 4
  %unused = load volatile i32, ptr %2, align 4
  %3 = bitcast ptr %1 to ptr
  %at = getelementptr i32, ptr %3, i32 %index
  %value = load i32, ptr %at, align 4
  ret i32 %value
}

; Function Attrs: nounwind
define spir_kernel void @test(ptr addrspace(1) %in, ptr addrspace(1) %out) #1 !kernel_arg_addr_space !5 !kernel_arg_access_qual !6 !kernel_arg_type !7 !kernel_arg_type_qual !8 !kernel_arg_base_type !7 {
  %slot = alloca ptr, align 8
  %1 = alloca %structtype, align 16
  %2 = bitcast ptr %1 to ptr
  %3 = getelementptr inbounds i8, ptr %2, i64 4
  %4 = getelementptr inbounds i8, ptr %2, i64 16
  %5 = getelementptr inbounds i8, ptr %2, i64 0
  %6 = insertvalue [3 x ptr] undef, ptr %3, 0
  %7 = insertvalue [3 x ptr] %6, ptr %4, 1
  %8 = insertvalue [3 x ptr] %7, ptr %5, 2
  %9 = getelementptr inbounds i8, ptr %2, i64 32
  %10 = ptrtoint ptr %9 to i64
  %11 = getelementptr inbounds i8, ptr %2, i64 64
  %12 = ptrtoint ptr %11 to i64
  %13 = sub i64 %10, %12
  %14 = trunc i64 %13 to i32
  %15 = insertvalue [1 x i32] undef, i32 %14, 0
  %16 = insertvalue %structtype <{ [1 x i8] c"\05", [3 x i8] zeroinitializer, [3 x i32] [i32 11, i32 12, i32 13], [3 x i32] [i32 21, i32 22, i32 23], [4 x i8] zeroinitializer, [2 x i32] [i32 31, i32 32], [3 x ptr] undef, [1 x i32] undef }>, [3 x ptr] %8, 6
  %17 = insertvalue %structtype %16, [1 x i32] %15, 7
  store %structtype %17, ptr %1, align 16
  %zero = load i32, ptr addrspace(1) %in, align 4
  %in1 = getelementptr i32, ptr addrspace(1) %in, i32 1
  %one = load i32, ptr addrspace(1) %in1, align 4
  %p0 = call spir_func ptr @by_table(i32 %zero, ptr %1) #0
  %row1 = call spir_func ptr @by_table(i32 %one, ptr %1) #0
  call spir_func void @by_distance(ptr %slot, i32 %zero, ptr %1) #0
  %v3 = call spir_func i32 @last.body(i32 %one, ptr %1) #0
  %v5 = call spir_func i32 @only_reads(i32 %one) #0
  %p1 = getelementptr i32, ptr %row1, i32 1
  %row2 = load ptr, ptr %slot, align 8
  %p2 = getelementptr i32, ptr %row2, i32 1
  %v0 = load i32, ptr %p0, align 4
  %v1 = load i32, ptr %p1, align 4
  %v2 = load i32, ptr %p2, align 4
  %18 = bitcast ptr %3 to ptr
  %same = icmp eq ptr %p0, %18
  %v4 = select i1 %same, i32 1, i32 0
  %r0 = insertvalue [6 x i32] undef, i32 %v0, 0
  %r1 = insertvalue [6 x i32] %r0, i32 %v1, 1
  %r2 = insertvalue [6 x i32] %r1, i32 %v2, 2
  %r3 = insertvalue [6 x i32] %r2, i32 %v3, 3
  %r4 = insertvalue [6 x i32] %r3, i32 %v4, 4
  %r5 = insertvalue [6 x i32] %r4, i32 %v5, 5
  store [6 x i32] %r5, ptr addrspace(1) %out, align 4
  ret void
}

; Function Attrs: noinline nounwind
define internal spir_func ptr @by_table(i32 %index, ptr %constants) #0 {
  %1 = bitcast ptr %constants to ptr
  %2 = getelementptr inbounds i8, ptr %1, i64 40
  %3 = bitcast ptr %2 to ptr
  %entry = getelementptr ptr, ptr %3, i32 %index
  %address = load ptr, ptr %entry, align 8
  ret ptr %address
}

; Function Attrs: noinline nounwind
define internal spir_func void @by_distance(ptr %result, i32 %offset, ptr %constants) #0 {
  %1 = bitcast ptr %constants to ptr
  %2 = getelementptr inbounds i8, ptr %1, i64 64
  %3 = getelementptr i8, ptr %2, i32 %offset
  %4 = bitcast ptr %3 to ptr
  %5 = load i32, ptr %4, align 4
  %address = getelementptr i8, ptr %2, i32 %5
  %6 = bitcast ptr %result to ptr
  store ptr %address, ptr %6, align 8
  ret void
}

attributes #0 = { noinline nounwind }
attributes #1 = { nounwind }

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
!5 = !{i32 1, i32 1}
!6 = !{!"none", !"none"}
!7 = !{!"int*", !"int[6]*"}
!8 = !{!"", !""}
