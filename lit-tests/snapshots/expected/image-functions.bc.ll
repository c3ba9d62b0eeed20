; ModuleID = '<stdin>'
source_filename = "<stdin>"
target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64-unknown-unknown"

; Function Attrs: nounwind
define spir_func void @images(target("spirv.Image", void, 1, 0, 1, 0, 0, 0, 0) %0, target("spirv.Image", void, 1, 1, 0, 0, 0, 0, 0) %1, target("spirv.Image", void, 5, 0, 0, 0, 0, 0, 1) %2, <2 x float> %3, ptr addrspace(1) captures(none) %4) #0 {
  %6 = call target("spirv.Sampler") @__translate_sampler_initializer(i32 39) #0
  %7 = call spir_func float @_Z11read_imagef20ocl_image2d_depth_ro11ocl_samplerDv2_f(target("spirv.Image", void, 1, 1, 0, 0, 0, 0, 0) %1, target("spirv.Sampler") %6, <2 x float> %3) #0
  %8 = insertelement <4 x float> zeroinitializer, float %7, i32 0
  %9 = extractelement <4 x float> %8, i32 0
  %10 = fptosi float %9 to i32
  store i32 %10, ptr addrspace(1) %4, align 4
  %11 = call spir_func <2 x i32> @_Z13get_image_dim20ocl_image2d_array_ro(target("spirv.Image", void, 1, 0, 1, 0, 0, 0, 0) %0) #0
  %12 = extractelement <2 x i32> %11, i32 0
  %13 = extractelement <2 x i32> %11, i32 1
  %14 = call spir_func i64 @_Z20get_image_array_size20ocl_image2d_array_ro(target("spirv.Image", void, 1, 0, 1, 0, 0, 0, 0) %0) #0
  %15 = zext i32 %12 to i64
  %16 = zext i32 %13 to i64
  %17 = insertelement <3 x i64> undef, i64 %15, i32 0
  %18 = insertelement <3 x i64> %17, i64 %16, i32 1
  %19 = insertelement <3 x i64> %18, i64 %14, i32 2
  %20 = extractelement <3 x i64> %19, i32 2
  %21 = trunc i64 %20 to i32
  %22 = bitcast ptr addrspace(1) %4 to ptr addrspace(1)
  %23 = getelementptr inbounds i8, ptr addrspace(1) %22, i64 4
  %24 = bitcast ptr addrspace(1) %23 to ptr addrspace(1)
  store i32 %21, ptr addrspace(1) %24, align 4
  %25 = call spir_func i32 @_Z15get_image_width21ocl_image1d_buffer_wo(target("spirv.Image", void, 5, 0, 0, 0, 0, 0, 1) %2) #0
  %26 = getelementptr inbounds i8, ptr addrspace(1) %22, i64 8
  %27 = bitcast ptr addrspace(1) %26 to ptr addrspace(1)
  store i32 %25, ptr addrspace(1) %27, align 4
  %28 = call spir_func i32 @_Z23get_image_channel_order20ocl_image2d_array_ro(target("spirv.Image", void, 1, 0, 1, 0, 0, 0, 0) %0) #0
  %29 = sub i32 %28, 4272
  %30 = add i32 %29, 4272
  %31 = getelementptr inbounds i8, ptr addrspace(1) %22, i64 12
  %32 = bitcast ptr addrspace(1) %31 to ptr addrspace(1)
  store i32 %30, ptr addrspace(1) %32, align 4
  %33 = getelementptr inbounds i8, ptr addrspace(1) %22, i64 16
  %34 = bitcast ptr addrspace(1) %33 to ptr addrspace(1)
  %35 = load i32, ptr addrspace(1) %34, align 4
  call spir_func void @_Z13write_imageui21ocl_image1d_buffer_woiDv4_j(target("spirv.Image", void, 5, 0, 0, 0, 0, 0, 1) %2, i32 %35, <4 x i32> splat (i32 1)) #0
  ret void
}

; Function Attrs: nounwind
declare target("spirv.Sampler") @__translate_sampler_initializer(i32) #0

; Function Attrs: nounwind
declare spir_func float @_Z11read_imagef20ocl_image2d_depth_ro11ocl_samplerDv2_f(target("spirv.Image", void, 1, 1, 0, 0, 0, 0, 0), target("spirv.Sampler"), <2 x float>) #0

; Function Attrs: nounwind
declare spir_func <2 x i32> @_Z13get_image_dim20ocl_image2d_array_ro(target("spirv.Image", void, 1, 0, 1, 0, 0, 0, 0)) #0

; Function Attrs: nounwind
declare spir_func i64 @_Z20get_image_array_size20ocl_image2d_array_ro(target("spirv.Image", void, 1, 0, 1, 0, 0, 0, 0)) #0

; Function Attrs: nounwind
declare spir_func i32 @_Z15get_image_width21ocl_image1d_buffer_wo(target("spirv.Image", void, 5, 0, 0, 0, 0, 0, 1)) #0

; Function Attrs: nounwind
declare spir_func i32 @_Z23get_image_channel_order20ocl_image2d_array_ro(target("spirv.Image", void, 1, 0, 1, 0, 0, 0, 0)) #0

; Function Attrs: nounwind
declare spir_func void @_Z13write_imageui21ocl_image1d_buffer_woiDv4_j(target("spirv.Image", void, 5, 0, 0, 0, 0, 0, 1), i32, <4 x i32>) #0

attributes #0 = { nounwind }

!spirv.MemoryModel = !{!0}
!opencl.enable.FP_CONTRACT = !{}
!spirv.Source = !{!1}
!opencl.spir.version = !{!2}
!opencl.ocl.version = !{!2}
!opencl.used.extensions = !{!3}
!opencl.used.optional.core.features = !{!4}
!spirv.Generator = !{!5}

!0 = !{i32 2, i32 2}
!1 = !{i32 3, i32 200000}
!2 = !{i32 2, i32 0}
!3 = !{}
!4 = !{!"cl_images"}
!5 = !{i16 0, i16 0}
