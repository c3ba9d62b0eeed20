// The built-ins compute what OpenCL C specifies, on a real runtime, also after a trip back through LLVM IR.

// REQUIRES: pocl
// RUN: %clang_cl -O1 %s -o %t.bc
// RUN: llvm-spirv %t.bc -o %t.spv
// RUN: llvm-spirv -r --spirv-target-env=CL2.0 %t.spv -o %t.opencl.bc && llvm-spirv %t.opencl.bc -o %t.opencl.spv
// RUN: llvm-spirv -r --spirv-target-env=SPV-IR %t.spv -o %t.friendly.bc && llvm-spirv %t.friendly.bc -o %t.friendly.spv
// DEFINE: %{run} = values --items 4 --group 4 i32:-7,300,3,1,2 f32:2.5,-0.5 i32[36] i32[6]
// RUN: %run_pocl %t.spv %{run} | FileCheck %s
// RUN: %run_pocl %t.opencl.spv %{run} | FileCheck %s
// RUN: %run_pocl %t.friendly.spv %{run} | FileCheck %s

kernel void values(global int *in, global float *real, global int *out, global atomic_int *counters) {
  int negative = in[0], large = in[1], id = get_local_id(0);
  memory_scope work_group = (memory_scope)in[3];
  memory_order acquire = (memory_order)in[4];

  int sum = work_group_reduce_add(id + 1), before = work_group_scan_exclusive_add(id + 1);
  int third = work_group_broadcast(id * 10, 2), some = work_group_any(id == 3), every = work_group_all(id == 3);
  atomic_fetch_add_explicit(counters, id, memory_order_relaxed, work_group);
  atomic_fetch_min(counters + 1, negative * id);
  atomic_fetch_max((global atomic_uint *)counters + 2, (uint)(negative * id));
  atomic_inc((global int *)counters + 3);
  barrier((cl_mem_fence_flags)in[4]);
  if (id != 3)
    return;

  // CHECK: arg2: 10 6 20 1 0 6
  *out++ = sum, *out++ = before, *out++ = third, *out++ = some, *out++ = every;
  *out++ = atomic_load_explicit(counters, acquire, work_group);

  // A dimension above the third has size 1 and index 0.
  // CHECK-SAME: 4 1 0
  *out++ = get_global_size(0), *out++ = get_global_size(in[2]), *out++ = get_global_id(in[2]);

  // CHECK-SAME: -7 300 7 3 -1
  *out++ = min(negative, large), *out++ = min((uint)negative, (uint)large), *out++ = abs(negative);
  *out++ = clamp((int2)(large), 0, in[2]).y, *out++ = upsample((char)-1, (uchar)255);

  // CHECK-SAME: 0 127 44 2147483647 2 3 -1 0
  *out++ = convert_uchar_sat(negative), *out++ = convert_char_sat(large), *out++ = convert_char(large);
  *out++ = convert_int_sat((uint)negative), *out++ = convert_int_rte(real[0]), *out++ = convert_int_rtp(real[0]);
  *out++ = convert_int_rtn(real[1]), *out++ = convert_uint_sat(real[1]);

  // True is 1 in a scalar and -1 in a vector, and any and all look at signs.
  // CHECK-SAME: 1 -1 1 0 0
  *out++ = isgreater(real[0], real[1]), *out++ = signbit(vload2(0, real)).y;
  *out++ = any(vload2(0, in)), *out++ = all(vload2(0, in)), *out++ = any(large);

  // CHECK-SAME: 650 -125 50 2
  float whole;
  *out++ = 100 * dot(vload2(0, real), vload2(0, real)), *out++ = 100 * dot(real[0], real[1]);
  *out++ = 100 * fract(real[0], &whole), *out++ = whole;

  // A failed exchange reports the value that it found.
  // CHECK-SAME: 0 0 1 0 5
  int expected = 1;
  *out++ = atomic_compare_exchange_strong(counters + 4, &expected, 9), *out++ = expected;
  *out++ = atomic_compare_exchange_strong(counters + 4, &expected, 9);
  *out++ = atomic_cmpxchg((global int *)counters + 5, 0, 5), *out++ = atomic_load(counters + 5);

  // CHECK-NEXT: arg3: 6 -21 -7 4 9 5
}
