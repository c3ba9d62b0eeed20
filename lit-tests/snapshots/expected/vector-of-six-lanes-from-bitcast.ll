target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64-unknown-unknown"

define spir_kernel void @test(<3 x i64> addrspace(1)* %in, <2 x i64> addrspace(1)* %out) #0 !kernel_arg_addr_space !6 !kernel_arg_access_qual !7 !kernel_arg_type !8 !kernel_arg_type_qual !9 !kernel_arg_base_type !10 {
  %v = load <3 x i64>, <3 x i64> addrspace(1)* %in, align 4
  %1 = extractelement <3 x i64> %v, i32 0
  %2 = trunc i64 %1 to i32
  %3 = extractelement <3 x i64> %v, i32 0
  %4 = lshr i64 %3, 32
  %5 = trunc i64 %4 to i32
  %6 = extractelement <3 x i64> %v, i32 1
  %7 = trunc i64 %6 to i32
  %8 = extractelement <3 x i64> %v, i32 1
  %9 = lshr i64 %8, 32
  %10 = trunc i64 %9 to i32
  %11 = extractelement <3 x i64> %v, i32 2
  %12 = trunc i64 %11 to i32
  %13 = extractelement <3 x i64> %v, i32 2
  %14 = lshr i64 %13, 32
  %15 = trunc i64 %14 to i32
  %16 = extractelement <3 x i64> %v, i32 1
  %17 = lshr i64 %16, 32
  %lane = trunc i64 %17 to i32
  %18 = zext i32 %2 to i64
  %19 = zext i32 %5 to i64
  %20 = shl i64 %19, 32
  %21 = or i64 %18, %20
  %22 = zext i32 %7 to i64
  %23 = zext i32 %10 to i64
  %24 = shl i64 %23, 32
  %25 = or i64 %22, %24
  %26 = zext i32 99 to i64
  %27 = zext i32 %15 to i64
  %28 = shl i64 %27, 32
  %29 = or i64 %26, %28
  %30 = insertelement <3 x i64> undef, i64 %21, i32 0
  %31 = insertelement <3 x i64> %30, i64 %25, i32 1
  %back = insertelement <3 x i64> %31, i64 %29, i32 2
  %first = shufflevector <3 x i64> %back, <3 x i64> undef, <2 x i32> <i32 2, i32 0>
  %32 = zext i32 %7 to i64
  %33 = zext i32 %10 to i64
  %34 = shl i64 %33, 32
  %middle = or i64 %32, %34
  store <2 x i64> %first, <2 x i64> addrspace(1)* %out, align 4
  %35 = bitcast <2 x i64> addrspace(1)* %out to i32 addrspace(1)*
  %out4 = getelementptr i32, i32 addrspace(1)* %35, i64 4
  %36 = bitcast i32 addrspace(1)* %out4 to i64 addrspace(1)*
  store i64 %middle, i64 addrspace(1)* %36, align 4
  %out6 = getelementptr i32, i32 addrspace(1)* %35, i64 6
  store i32 %lane, i32 addrspace(1)* %out6, align 4
  ret void
}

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
!6 = !{i32 1, i32 1}
!7 = !{!"none", !"none"}
!8 = !{!"long3*", !"long2*"}
!9 = !{!"", !""}
!10 = !{!"long3*", !"long2*"}
