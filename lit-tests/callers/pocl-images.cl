// PoCL is built with LLVM 19, whose translator gives it images, samplers and events as pointers.
// REQUIRES: pocl

// RUN: rm -rf %t && mkdir %t && ln -s %translator %t/llvm-spirv-19
// RUN: %clang_cl %s -o %t.bc
// RUN: llvm-spirv %t.bc -o %t.spv
// DEFINE: %{pocl} = env POCL_PATH_LLVM_SPIRV=%t/llvm-spirv-19 %run_pocl %t.spv

// RUN: %{pocl} mirror --items 2 image2x1/f32:1,2,3,4,5,6,7,8 'image2x1/f32[8]' | FileCheck %s --check-prefix=MIRROR
// MIRROR: arg1: 10.0 12.0 14.0 16.0 2.0 4.0 6.0 8.0

// RUN: %{pocl} gather image2x1/i32:1,2,3,4,5,6,7,8 'i32[8]' | FileCheck %s --check-prefix=GATHER
// GATHER: arg1: 1 2 3 4 5 6 7 8

constant sampler_t nearest = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;

__attribute__((noinline)) static float4 texel(read_only image2d_t image, sampler_t sampler, int x) {
  return read_imagef(image, sampler, (int2)(x, 0));
}

kernel void mirror(read_only image2d_t from, write_only image2d_t to) {
  int x = get_global_id(0), width = get_image_width(from);
  write_imagef(to, (int2)(width - 1 - x, 0), texel(from, nearest, x) * width);
}

kernel void gather(read_only image2d_t from, global int4 *to) {
  local int4 row[2];
  for (int x = 0; x < 2; x++) row[x] = read_imagei(from, (int2)(x, 0));
  barrier(CLK_LOCAL_MEM_FENCE);
  event_t copied = async_work_group_copy(to, row, 2, 0);
  wait_group_events(1, &copied);
}
