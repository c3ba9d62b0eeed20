// RUN: %clang_cl -O1 %s -o %t.bc
// RUN: llvm-spirv %t.bc -o %t.spv
// RUN: spirv-dis %t.spv | FileCheck %s --check-prefix=SPIRV
// RUN: llvm-spirv -r %t.spv -o - | llvm-dis | FileCheck %s --check-prefix=LLVM

// Before 1.4, SPIR-V cannot say the sign of a texel.
// RUN: llvm-spirv --spirv-max-version=1.3 %t.bc -o - | spirv-dis | FileCheck %s --check-prefix=OLD
// OLD: OpImageWrite %{{[^ ]+}} %{{[^ ]+}} %{{[^ ]+$}}

// SPIRV: OpConstantSampler %{{.*}} Repeat 1 Linear
// LLVM: @__translate_sampler_initializer(i32 39)
constant sampler_t smooth = CLK_NORMALIZED_COORDS_TRUE | CLK_ADDRESS_REPEAT | CLK_FILTER_LINEAR;

void images(read_only image2d_array_t layers, read_only image2d_depth_t depths, write_only image1d_buffer_t line,
            float2 at, global int *out) {
  // SPIRV: %[[TEXEL:[^ ]+]] = OpImageSampleExplicitLod %v4float {{.*}} Lod %float_0
  // SPIRV: OpCompositeExtract %float %[[TEXEL]] 0
  // LLVM: call spir_func float @_Z11read_imagef20ocl_image2d_depth_ro11ocl_samplerDv2_f(
  out[0] = read_imagef(depths, smooth, at);

  // SPIRV: %[[SIZE:[^ ]+]] = OpImageQuerySizeLod %v3ulong
  // SPIRV: OpCompositeExtract %ulong %[[SIZE]] 2
  // LLVM: call spir_func i64 @_Z20get_image_array_size20ocl_image2d_array_ro(
  out[1] = get_image_array_size(layers);

  // SPIRV: OpImageQuerySize %uint
  // LLVM: @_Z15get_image_width21ocl_image1d_buffer_wo(
  out[2] = get_image_width(line);

  // SPIRV: %[[ORDER:[^ ]+]] = OpImageQueryOrder
  // SPIRV: OpIAdd %uint %[[ORDER]] %uint_4272
  out[3] = get_image_channel_order(layers);

  // SPIRV: OpImageWrite {{.*}} ZeroExtend
  // LLVM: @_Z13write_imageui21ocl_image1d_buffer_woiDv4_j(
  write_imageui(line, out[4], (uint4)(1));
}
