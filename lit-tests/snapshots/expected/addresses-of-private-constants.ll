target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64-unknown-unknown"

%structtype = type <{ [1 x i8], [3 x i8], [3 x i32], [3 x i32], [4 x i8], [2 x i32], [3 x i8*], [1 x i32] }>

define spir_func i32 @last(i32 %index) #0 {
  %1 = alloca %structtype, align 16
  %2 = bitcast %structtype* %1 to i8*
  %3 = getelementptr inbounds i8, i8* %2, i64 4
  %4 = getelementptr inbounds i8, i8* %2, i64 16
  %5 = getelementptr inbounds i8, i8* %2, i64 0
  %6 = insertvalue [3 x i8*] undef, i8* %3, 0
  %7 = insertvalue [3 x i8*] %6, i8* %4, 1
  %8 = insertvalue [3 x i8*] %7, i8* %5, 2
  %9 = getelementptr inbounds i8, i8* %2, i64 32
  %10 = ptrtoint i8* %9 to i64
  %11 = getelementptr inbounds i8, i8* %2, i64 64
  %12 = ptrtoint i8* %11 to i64
  %13 = sub i64 %10, %12
  %14 = trunc i64 %13 to i32
  %15 = insertvalue [1 x i32] undef, i32 %14, 0
  %16 = insertvalue %structtype <{ [1 x i8] c"\05", [3 x i8] zeroinitializer, [3 x i32] [i32 11, i32 12, i32 13], [3 x i32] [i32 21, i32 22, i32 23], [4 x i8] zeroinitializer, [2 x i32] [i32 31, i32 32], [3 x i8*] undef, [1 x i32] undef }>, [3 x i8*] %8, 6
  %17 = insertvalue %structtype %16, [1 x i32] %15, 7
  store %structtype %17, %structtype* %1, align 16
  %18 = call spir_func i32 @last.body(i32 %index, %structtype* %1) #0
  ret i32 %18
}

define internal spir_func i32 @last.body(i32 %index, %structtype* %constants) #0 {
  %row = call spir_func i32* @by_table(i32 %index, %structtype* %constants) #0
  %at = getelementptr i32, i32* %row, i32 2
  %value = load i32, i32* %at, align 4
  ret i32 %value
}

define internal spir_func i32 @only_reads(i32 %index) #0 {
  %1 = alloca [2 x i32], align 4
  store [2 x i32] [i32 7, i32 8], [2 x i32]* %1
  %2 = alloca i32, align 4
  store i32 undef, i32* %2, align 4
  %unused = load volatile i32, i32* %2, align 4
  %3 = bitcast [2 x i32]* %1 to i32*
  %at = getelementptr i32, i32* %3, i32 %index
  %value = load i32, i32* %at, align 4
  ret i32 %value
}

define spir_kernel void @test(i32 addrspace(1)* %in, [6 x i32] addrspace(1)* %out) #1 !kernel_arg_addr_space !6 !kernel_arg_access_qual !7 !kernel_arg_type !8 !kernel_arg_type_qual !9 !kernel_arg_base_type !10 {
  %slot = alloca i32*, align 8
  %1 = alloca %structtype, align 16
  %2 = bitcast %structtype* %1 to i8*
  %3 = getelementptr inbounds i8, i8* %2, i64 4
  %4 = getelementptr inbounds i8, i8* %2, i64 16
  %5 = getelementptr inbounds i8, i8* %2, i64 0
  %6 = insertvalue [3 x i8*] undef, i8* %3, 0
  %7 = insertvalue [3 x i8*] %6, i8* %4, 1
  %8 = insertvalue [3 x i8*] %7, i8* %5, 2
  %9 = getelementptr inbounds i8, i8* %2, i64 32
  %10 = ptrtoint i8* %9 to i64
  %11 = getelementptr inbounds i8, i8* %2, i64 64
  %12 = ptrtoint i8* %11 to i64
  %13 = sub i64 %10, %12
  %14 = trunc i64 %13 to i32
  %15 = insertvalue [1 x i32] undef, i32 %14, 0
  %16 = insertvalue %structtype <{ [1 x i8] c"\05", [3 x i8] zeroinitializer, [3 x i32] [i32 11, i32 12, i32 13], [3 x i32] [i32 21, i32 22, i32 23], [4 x i8] zeroinitializer, [2 x i32] [i32 31, i32 32], [3 x i8*] undef, [1 x i32] undef }>, [3 x i8*] %8, 6
  %17 = insertvalue %structtype %16, [1 x i32] %15, 7
  store %structtype %17, %structtype* %1, align 16
  %zero = load i32, i32 addrspace(1)* %in, align 4
  %in1 = getelementptr i32, i32 addrspace(1)* %in, i32 1
  %one = load i32, i32 addrspace(1)* %in1, align 4
  %p0 = call spir_func i32* @by_table(i32 %zero, %structtype* %1) #0
  %row1 = call spir_func i32* @by_table(i32 %one, %structtype* %1) #0
  call spir_func void @by_distance(i32** %slot, i32 %zero, %structtype* %1) #0
  %v3 = call spir_func i32 @last.body(i32 %one, %structtype* %1) #0
  %v5 = call spir_func i32 @only_reads(i32 %one) #0
  %p1 = getelementptr i32, i32* %row1, i32 1
  %row2 = load i32*, i32** %slot, align 8
  %p2 = getelementptr i32, i32* %row2, i32 1
  %v0 = load i32, i32* %p0, align 4
  %v1 = load i32, i32* %p1, align 4
  %v2 = load i32, i32* %p2, align 4
  %18 = bitcast i8* %3 to i32*
  %same = icmp eq i32* %p0, %18
  %v4 = select i1 %same, i32 1, i32 0
  %r0 = insertvalue [6 x i32] undef, i32 %v0, 0
  %r1 = insertvalue [6 x i32] %r0, i32 %v1, 1
  %r2 = insertvalue [6 x i32] %r1, i32 %v2, 2
  %r3 = insertvalue [6 x i32] %r2, i32 %v3, 3
  %r4 = insertvalue [6 x i32] %r3, i32 %v4, 4
  %r5 = insertvalue [6 x i32] %r4, i32 %v5, 5
  store [6 x i32] %r5, [6 x i32] addrspace(1)* %out, align 4
  ret void
}

define internal spir_func i32* @by_table(i32 %index, %structtype* %constants) #0 {
  %1 = bitcast %structtype* %constants to i8*
  %2 = getelementptr inbounds i8, i8* %1, i64 40
  %3 = bitcast i8* %2 to i32**
  %entry = getelementptr i32*, i32** %3, i32 %index
  %address = load i32*, i32** %entry, align 8
  ret i32* %address
}

define internal spir_func void @by_distance(i32** %result, i32 %offset, %structtype* %constants) #0 {
  %1 = bitcast %structtype* %constants to i8*
  %2 = getelementptr inbounds i8, i8* %1, i64 64
  %3 = getelementptr i8, i8* %2, i32 %offset
  %4 = bitcast i8* %3 to i32*
  %5 = load i32, i32* %4, align 4
  %address = getelementptr i8, i8* %2, i32 %5
  %6 = bitcast i32** %result to i8**
  store i8* %address, i8** %6, align 8
  ret void
}

attributes #0 = { noinline nounwind }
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
!6 = !{i32 1, i32 1}
!7 = !{!"none", !"none"}
!8 = !{!"int*", !"int[6]*"}
!9 = !{!"", !""}
!10 = !{!"int*", !"int[6]*"}
