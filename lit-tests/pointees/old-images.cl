// Before target types, clang made images, samplers and events pointers: to named structs, or in 15 to nothing.
// RUN: clang-14 -c -emit-llvm -target spir64 -cl-std=CL2.0 -O0 %s -o %t.14.bc
// RUN: llvm-spirv %t.14.bc -o %t.spv && spirv-dis %t.spv | FileCheck %s
// RUN: clang-15 -c -emit-llvm -target spir64 -cl-std=CL2.0 -O0 -Xclang -opaque-pointers %s -o %t.15.bc
// RUN: llvm-spirv %t.15.bc -o %t.spv && spirv-dis %t.spv | FileCheck %s

// CHECK-DAG: [[INPUT:%.+]] = OpTypeImage %void 2D 0 0 0 0 Unknown ReadOnly
// CHECK-DAG: [[UNUSED:%.+]] = OpTypeImage %void 1D 0 0 0 0 Unknown WriteOnly
// CHECK-DAG: [[EVENT:%.+]] = OpTypeEvent
// CHECK-DAG: OpFunctionParameter [[UNUSED]]
// CHECK-DAG: OpLoad [[INPUT]]
// CHECK-DAG: OpImageSampleExplicitLod
// CHECK-DAG: OpGroupAsyncCopy [[EVENT]]

static float4 fetch(read_only image2d_t image) {
  const sampler_t nearest = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP | CLK_FILTER_NEAREST;
  return read_imagef(image, nearest, (int2)(1, 2));
}

kernel void copy(read_only image2d_t image, write_only image1d_t unused, global float4 *out, local float4 *tile) {
  tile[0] = fetch(image);
  event_t done[1];
  done[0] = async_work_group_copy(out, tile, 1, 0);
  wait_group_events(1, done);
}
