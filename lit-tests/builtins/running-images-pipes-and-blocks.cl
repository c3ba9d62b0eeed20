// Images, pipes and device-side enqueue, executed: as translated, and after a trip through -r.
// REQUIRES: opencl
// DEFINE: %{images} = %run %t.spv images --spirv-only image2x1/f32:1,2,3,4,5,6,7,8 image1x1/i8:-1,2,-3,4 image1x1/u8:255,2,3,4 image2x1/u32[8] f32[3] i32[6]
// DEFINE: %{pipes} = %run %t.spv pipes --spirv-only pipe[8] pipe[8] i32[5]
// DEFINE: %{blocks} = %run %t.spv blocks --spirv-only --device-queue i32[4] i32[6] i32[2]
// DEFINE: %{check} = (%{images} && %{pipes} && %{blocks}) | FileCheck %s
// RUN: %clang_cl -O0 %s -o %t.bc
// RUN: llvm-spirv %t.bc -o %t.spv
// RUN: %{check}
// RUN: llvm-spirv -r --spirv-target-env=CL2.0 %t.spv -o %t.again.bc
// RUN: llvm-spirv %t.again.bc -o %t.spv
// RUN: %{check}

constant sampler_t between = CLK_NORMALIZED_COORDS_TRUE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_LINEAR;
constant sampler_t around = CLK_NORMALIZED_COORDS_TRUE | CLK_ADDRESS_REPEAT | CLK_FILTER_NEAREST;

// CHECK: arg3: 0 0 0 0 255 2 3 4
// CHECK: arg4: 3.0 2.0 8.0
// CHECK: arg5: -3 2 1 21 1 1
kernel void images(image2d_t floats, image2d_t chars, image2d_t bytes, write_only image2d_t copy, global float *f,
                   global int *i) {
  write_imageui(copy, (int2)(1, 0), read_imageui(bytes, (int2)0));
  f[0] = read_imagef(floats, between, (float2)0.5f).x;
  f[1] = read_imagef(floats, around, (float2)(1.25f, 0.5f)).y;
  f[2] = read_imagef(floats, (int2)(1, 0)).w;
  i[0] = read_imagei(chars, (int2)0).z;
  i[1] = get_image_width(floats);
  i[2] = get_image_height(floats);
  i[3] = get_image_dim(copy).x * 10 + get_image_dim(copy).y;
  i[4] = get_image_channel_order(floats) == CLK_RGBA;
  i[5] = get_image_channel_data_type(chars) == CLK_SIGNED_INT8;
}

// CHECK: arg2: 3 7 11 13 1
kernel void pipes(write_only pipe int to, read_only pipe int from, global int *out) {
  int packets[] = {7, 11, 13};
  write_pipe(to, &packets[0]);
  reserve_id_t two = reserve_write_pipe(to, 2);
  write_pipe(to, two, 1, &packets[2]);
  write_pipe(to, two, 0, &packets[1]);
  commit_write_pipe(to, two);
  out[0] = get_pipe_num_packets(from);
  for (int index = 1; index <= 3; index++)
    read_pipe(from, &out[index]);
  out[4] = read_pipe(from, &packets[0]) < 0;
}

// CHECK: arg0: 0 5 10 15
// CHECK: arg1: 20 21 22 23 24 25
// CHECK: arg2: 42 43
kernel void blocks(global int *line, global int *plane, global int *ordered) {
  queue_t queue = get_default_queue();
  int step = 5;
  enqueue_kernel(queue, CLK_ENQUEUE_FLAGS_NO_WAIT, ndrange_1D(4), ^{ line[get_global_id(0)] = step * get_global_id(0); });

  size_t sizes[] = {3, 2};
  enqueue_kernel(queue, CLK_ENQUEUE_FLAGS_NO_WAIT, ndrange_2D(sizes, sizes), ^(local void *first, local void *second) {
    size_t id = get_global_linear_id();
    ((local int *)first)[id] = 20;
    ((local int *)second)[id] = id;
    plane[id] = ((local int *)first)[id] + ((local int *)second)[id];
  }, 24u, 24u);

  clk_event_t done;
  enqueue_kernel(queue, CLK_ENQUEUE_FLAGS_NO_WAIT, ndrange_1D(1), 0, NULL, &done, ^{ ordered[0] = 42; });
  enqueue_kernel(queue, CLK_ENQUEUE_FLAGS_NO_WAIT, ndrange_1D(1), 1, &done, NULL, ^{ ordered[1] = ordered[0] + 1; });
  release_event(done);
}
