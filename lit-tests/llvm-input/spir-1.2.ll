; SPIR 1.2 has the kernels' metadata in one list, and the types of its images say nothing of their access.

; RUN: llvm-as-14 %s -o %t.bc
; RUN: llvm-spirv %t.bc -o %t.spv
; RUN: spirv-dis %t.spv | FileCheck %s --check-prefix=SPIRV --implicit-check-not=OpBitcast
; RUN: llvm-spirv -r -S %t.spv -o - | FileCheck %s
; RUN: llvm-as %s -o - | llvm-spirv -o %t.opaque.spv
; RUN: llvm-spirv -r -S %t.opaque.spv -o - | FileCheck %s
; RUN: %if opencl %{ %run %t.spv widths 'image3x1/f32[12]' 'image2x1/f32[8]' --group 1 | FileCheck %s --check-prefix=RESULT %}

; SPIRV: OpExecutionMode {{.*}} LocalSize 1 1 1
; RESULT: arg1: 5.0 0.0 0.0 0.0 0.0

target triple = "spir64-unknown-unknown"

%opencl.image2d_t = type opaque
%opencl.image1d_buffer_t = type opaque
%opencl.image2d_array_depth_t = type opaque

; One query takes images of both accesses.
; CHECK-LABEL: define spir_kernel void @widths(
; CHECK: @_Z{{.*}}get_image_{{.*}}ocl_image2d_ro(
; CHECK: @_Z{{.*}}get_image_{{.*}}ocl_image2d_wo(
define spir_kernel void @widths(%opencl.image2d_t addrspace(1)* %from, %opencl.image2d_t addrspace(1)* %to) {
  %a = call spir_func i32 @_Z15get_image_width11ocl_image2d(%opencl.image2d_t addrspace(1)* %from)
  %b = call spir_func i32 @_Z15get_image_width11ocl_image2d(%opencl.image2d_t addrspace(1)* %to)
  %sum = add i32 %a, %b
  call spir_func void @paint(%opencl.image2d_t addrspace(1)* %to, i32 %sum)
  ret void
}

; CHECK-LABEL: define spir_func void @paint(
; CHECK: @_Z12write_imagef14ocl_image2d_wo
define spir_func void @paint(%opencl.image2d_t addrspace(1)* %image, i32 %value) {
  %variable = alloca %opencl.image2d_t addrspace(1)*
  store %opencl.image2d_t addrspace(1)* %image, %opencl.image2d_t addrspace(1)** %variable
  %again = load %opencl.image2d_t addrspace(1)*, %opencl.image2d_t addrspace(1)** %variable
  %red = sitofp i32 %value to float
  %colour = insertelement <4 x float> zeroinitializer, float %red, i32 0
  call spir_func void @_Z12write_imagef11ocl_image2dDv2_iDv4_f(%opencl.image2d_t addrspace(1)* %again, <2 x i32> zeroinitializer, <4 x float> %colour)
  ret void
}

; CHECK-LABEL: define spir_func i32 @other_shapes(
; CHECK: ocl_image1d_buffer_ro(
; CHECK: ocl_image2d_array_depth_ro(
define spir_func i32 @other_shapes(%opencl.image1d_buffer_t addrspace(1)* %line, %opencl.image2d_array_depth_t addrspace(1)* %planes) {
  %a = call spir_func i32 @_Z15get_image_width17ocl_image1dbuffer(%opencl.image1d_buffer_t addrspace(1)* %line)
  %b = call spir_func i32 @_Z23get_image_channel_order21ocl_image2darraydepth(%opencl.image2d_array_depth_t addrspace(1)* %planes)
  %sum = add i32 %a, %b
  ret i32 %sum
}

declare spir_func i32 @_Z15get_image_width11ocl_image2d(%opencl.image2d_t addrspace(1)*)
declare spir_func void @_Z12write_imagef11ocl_image2dDv2_iDv4_f(%opencl.image2d_t addrspace(1)*, <2 x i32>, <4 x float>)
declare spir_func i32 @_Z15get_image_width17ocl_image1dbuffer(%opencl.image1d_buffer_t addrspace(1)*)
declare spir_func i32 @_Z23get_image_channel_order21ocl_image2darraydepth(%opencl.image2d_array_depth_t addrspace(1)*)

!opencl.kernels = !{!0}
!0 = !{void (%opencl.image2d_t addrspace(1)*, %opencl.image2d_t addrspace(1)*)* @widths, !1, !2, !3}
!1 = !{!"kernel_arg_access_qual", !"read_only", !"write_only"}
!2 = !{!"kernel_arg_type", !"image2d_t", !"image2d_t"}
!3 = !{!"reqd_work_group_size", i32 1, i32 1, i32 1}
