target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64-unknown-unknown"

%structtype = type { i32, i32 }

define spir_kernel void @mixed(i32 addrspace(1)* %0, i32 addrspace(1)* %1) #0 !kernel_arg_addr_space !6 !kernel_arg_access_qual !7 !kernel_arg_type !8 !kernel_arg_type_qual !9 !kernel_arg_base_type !10 {
  %3 = alloca %structtype
  %4 = alloca <2 x i1>
  store <2 x i1> zeroinitializer, <2 x i1>* %4
  %5 = bitcast i32 addrspace(1)* %0 to %structtype addrspace(1)*
  call void @llvm.memcpy.p0s_structtypes.p1s_structtypes.i64(%structtype* %3, %structtype addrspace(1)* %5, i64 8, i1 false)
  %6 = load %structtype, %structtype* %3
  %7 = extractvalue %structtype %6, 0
  %8 = extractvalue %structtype %6, 1
  %srem.res = srem i32 %7, %8
  %xor.res = xor i32 %7, %8
  %cmpsign.res = icmp slt i32 %xor.res, 0
  %cmpsrem.res = icmp ne i32 %srem.res, 0
  %add.res = add nsw i32 %srem.res, %8
  %cmp.res = and i1 %cmpsign.res, %cmpsrem.res
  %9 = select i1 %cmp.res, i32 %add.res, i32 %srem.res
  store i32 %9, i32 addrspace(1)* %1
  %10 = getelementptr i32, i32 addrspace(1)* %1, i32 1
  store i32 -3, i32 addrspace(1)* %10
  %11 = insertelement <2 x i32> poison, i32 %7, i32 0
  %12 = insertelement <2 x i32> %11, i32 %8, i32 1
  %13 = extractelement <2 x i32> %12, i32 0
  %14 = extractelement <2 x i32> %12, i32 1
  %15 = insertelement <3 x i32> poison, i32 7, i32 0
  %16 = insertelement <3 x i32> %15, i32 %13, i32 1
  %17 = insertelement <3 x i32> %16, i32 %14, i32 2
  %vecext = shufflevector <2 x i32> %12, <2 x i32> poison, <3 x i32> <i32 0, i32 1, i32 undef>
  %18 = shufflevector <3 x i32> %vecext, <3 x i32> %17, <2 x i32> <i32 3, i32 5>
  %19 = extractelement <2 x i32> %18, i32 1
  %20 = getelementptr i32, i32 addrspace(1)* %1, i32 2
  store i32 %19, i32 addrspace(1)* %20
  %21 = getelementptr <2 x i1>, <2 x i1>* %4, i32 0
  %22 = load <2 x i1>, <2 x i1>* %21
  %23 = insertelement <2 x i1> %22, i1 true, i32 1
  store <2 x i1> %23, <2 x i1>* %21
  %24 = load <2 x i1>, <2 x i1>* %4
  %25 = extractelement <2 x i1> %24, i32 1
  %26 = select i1 %25, i32 1, i32 0
  %27 = getelementptr i32, i32 addrspace(1)* %1, i32 3
  store i32 %26, i32 addrspace(1)* %27
  %28 = call { i32, i1 } @llvm.uadd.with.overflow.i32(i32 %7, i32 %7)
  %29 = extractvalue { i32, i1 } %28, 0
  %30 = extractvalue { i32, i1 } %28, 1
  %31 = zext i1 %30 to i32
  %32 = insertvalue %structtype undef, i32 %29, 0
  %33 = insertvalue %structtype %32, i32 %31, 1
  %34 = extractvalue %structtype %33, 1
  %35 = getelementptr i32, i32 addrspace(1)* %1, i32 4
  store i32 %34, i32 addrspace(1)* %35
  %36 = getelementptr i32, i32 addrspace(1)* %1, i32 5
  store i32 8, i32 addrspace(1)* %36
  %37 = ptrtoint i32 addrspace(1)* %36 to i64
  %38 = ptrtoint i32 addrspace(1)* %20 to i64
  %39 = sub i64 %37, %38
  %40 = sdiv exact i64 %39, 4
  %41 = trunc i64 %40 to i32
  %42 = getelementptr i32, i32 addrspace(1)* %1, i32 6
  store i32 %41, i32 addrspace(1)* %42
  %43 = extractelement <2 x float> <float 2.000000e+00, float 3.000000e+00>, i32 0
  %.splatinsert = insertelement <2 x float> poison, float %43, i64 0
  %.splat = shufflevector <2 x float> %.splatinsert, <2 x float> poison, <2 x i32> zeroinitializer
  %44 = fmul <2 x float> <float 2.000000e+00, float 3.000000e+00>, %.splat
  %45 = insertvalue [2 x <2 x float>] poison, <2 x float> %44, 0
  %46 = extractelement <2 x float> <float 2.000000e+00, float 3.000000e+00>, i32 1
  %.splatinsert1 = insertelement <2 x float> poison, float %46, i64 0
  %.splat2 = shufflevector <2 x float> %.splatinsert1, <2 x float> poison, <2 x i32> zeroinitializer
  %47 = fmul <2 x float> <float 2.000000e+00, float 3.000000e+00>, %.splat2
  %48 = insertvalue [2 x <2 x float>] %45, <2 x float> %47, 1
  %.splatinsert3 = insertelement <2 x float> poison, float 2.000000e+00, i64 0
  %.splat4 = shufflevector <2 x float> %.splatinsert3, <2 x float> poison, <2 x i32> zeroinitializer
  %49 = extractvalue [2 x <2 x float>] %48, 0
  %50 = fmul <2 x float> %49, %.splat4
  %51 = insertvalue [2 x <2 x float>] poison, <2 x float> %50, 0
  %52 = extractvalue [2 x <2 x float>] %48, 1
  %53 = fmul <2 x float> %52, %.splat4
  %54 = insertvalue [2 x <2 x float>] %51, <2 x float> %53, 1
  %55 = extractvalue [2 x <2 x float>] %54, 1
  %56 = extractelement <2 x float> %55, i32 1
  %57 = fptoui float %56 to i32
  %58 = getelementptr i32, i32 addrspace(1)* %1, i32 7
  store i32 %57, i32 addrspace(1)* %58
  ret void
}

declare { i32, i1 } @llvm.uadd.with.overflow.i32(i32, i32)

declare void @llvm.memcpy.p0s_structtypes.p1s_structtypes.i64(%structtype*, %structtype addrspace(1)*, i64, i1)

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
!5 = !{i16 7, i16 0}
!6 = !{i32 1, i32 1}
!7 = !{!"none", !"none"}
!8 = !{!"int*", !"int*"}
!9 = !{!"", !""}
!10 = !{!"int*", !"int*"}
