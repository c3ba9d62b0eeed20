// RUN: %clang_cl -O0 %s -o %t.bc
// RUN: llvm-spirv-rs --emit=opencl-c %t.bc -o %t.cl
// RUN: FileCheck %s < %t.cl
// RUN: clang-22 -cl-std=CL3.0 --target=spir64 -fsyntax-only %t.cl

// CHECK: kernel void builtins(read_only image2d_t {{.*}}, write_only image3d_t
// Clang's own name for the body of a kernel would clash with the one that it makes anew.
// CHECK-NOT: __clang_ocl_kern_imp
// CHECK: const sampler_t {{.*}} = CLK_NORMALIZED_COORDS_TRUE | CLK_ADDRESS_REPEAT | CLK_FILTER_LINEAR;
// CHECK: read_imagef(
// CHECK: write_imagei({{.*}}, as_int4(
// CHECK: event_t {{.*}} = async_work_group_strided_copy(
// CHECK: wait_group_events(1,
// CHECK: barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE
// CHECK: atomic_fetch_min_explicit((global atomic_int *){{.*}}, -1, memory_order_acquire, memory_scope_work_group)
// CHECK-NOT: get_global_id(0u)
// CHECK: get_global_id(1u)
// CHECK-NOT: get_global_id
// CHECK: vload_half(
// CHECK: printf("%s \"\?\?/\n", "*/")

kernel void builtins(read_only image2d_t in, write_only image3d_t out, global float *data, global atomic_int *least) {
  const sampler_t sampler = CLK_NORMALIZED_COORDS_TRUE | CLK_ADDRESS_REPEAT | CLK_FILTER_LINEAR;
  local float tile[8];
  write_imagei(out, (int4)(0), convert_int4(read_imagef(in, sampler, (float2)(0.5f))));
  event_t copies[2];
  copies[1] = async_work_group_copy(tile, data, 8, 0);
  wait_group_events(1, copies + 1);
  barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
  atomic_fetch_min_explicit(least, -1, memory_order_acquire, memory_scope_work_group);
  data[0] = vload_half(get_global_id(1), (local half *)tile);
  printf("%s \"?\?/\n", "*/");
}
