// RUN: %translate_cuda_O0
// RUN: FileCheck %s --check-prefix=SOURCE < %t.cl
// RUN: %if opencl %{ %run %t.spv spaces --items 2 --group 2 i32:10,20 i32[8] local[8] | FileCheck %s %}
// RUN: %if opencl %{ %run %t.cl spaces --items 2 --group 2 i32:10,20 i32[8] local[8] | FileCheck %s %}
// RUN: %translate_cuda_O2
// RUN: %if opencl %{ %run %t.spv spaces --items 2 --group 2 i32:10,20 i32[8] local[8] | FileCheck %s %}
// RUN: %if opencl %{ %run %t.cl spaces --items 2 --group 2 i32:10,20 i32[8] local[8] | FileCheck %s %}

// CHECK: arg1: 21 10 107 -20 11 4 108 -10

// SOURCE-DAG: constant struct {{.*}} alone = 
// SOURCE-DAG: global struct {{.*}} mixed = 
// SOURCE-DAG: static uint only_shared(local
// SOURCE-DAG: static uint anywhere(generic
// SOURCE-DAG: kernel void spaces(global {{[^,]*}}, global {{[^,]*}}, local {{[^,]*}}dynamic_shared)
// SOURCE-DAG: kernel void no_dynamic_memory(global {{[^,]*}}) {

__constant__ int alone[2] = {100, 101};
__constant__ int mixed[2] = {3, 4};
__device__ int seven = 7;
__device__ int *to_seven = &seven;
extern __shared__ int dynamic[];

OUT_OF_LINE int only_shared(const int *p) { return *p; }
OUT_OF_LINE int anywhere(const int *p) { return *p; }
OUT_OF_LINE int other_thread() { return dynamic[1 - threadIdx.x]; }

KERNEL spaces(const int *in, int *out) {
  __shared__ int tile[2];
  int t = threadIdx.x, own = alone[t] + *to_seven;
  tile[t] = in[t] + 1;
  dynamic[t] = -in[t];
  __syncthreads();
  out += 4 * t;
  out[0] = only_shared(&tile[1 - t]);
  out[1] = anywhere(t ? mixed + t : in);
  out[2] = anywhere(&own);
  out[3] = other_thread();
}

KERNEL no_dynamic_memory(int *out) { *out = 1; }
