// A null event is assigned where a loop starts.

// RUN: %clang_cl -O2 %s -o %t.bc
// RUN: llvm-spirv-rs --emit=opencl-c %t.bc -o %t.cl
// RUN: clang-22 -target spir64 -cl-std=CL3.0 -fsyntax-only %t.cl
// RUN: %if opencl %{ %run %t.cl reverse_pairs i32:1,2,3,4,5,6 i32=3 'local[24]' | FileCheck %s %}

// CHECK: arg0: 5 6 3 4 1 2

kernel void reverse_pairs(global int *data, int pairs, local int *copy) {
  event_t done = 0;
  for (int i = 0; i < pairs; i++)
    done = async_work_group_copy(copy + 2 * i, data + 2 * (pairs - 1 - i), 2, done);
  wait_group_events(1, &done);
  for (int i = 0; i < 2 * pairs; i++)
    data[i] = copy[i];
}
