// RUN: %translate_cuda_O2
// RUN: spirv-dis %t.spv | FileCheck %s --check-prefix=SPIRV
// RUN: %if opencl %{ %run %t.spv warp --items 32 --group 32 i32[7] | FileCheck %s --check-prefix=WARP %}
// RUN: %if opencl %{ %run %t.cl warp --items 32 --group 32 i32[7] | FileCheck %s --check-prefix=WARP %}
// RUN: %if opencl %{ %run %t.spv count --items 10 i32[5] f32[1] | FileCheck %s --check-prefix=COUNT %}
// RUN: %if opencl %{ %run %t.cl count --items 10 i32[5] f32[1] | FileCheck %s --check-prefix=COUNT %}

// SPIRV-NOT: OpExtension
// SPIRV: OpExecutionMode {{.*}} SubgroupSize 32
// SPIRV-NOT: SubgroupSize 32
// WARP: arg0: 90 60 50 70 20 1431655765 2
// COUNT: arg0: 45 2 -1 4 7
// COUNT: arg1: 5.0

template <class T> __device__ T __shfl_down(T, int, int);
template <class T> __device__ T __shfl_up(T, int);
template <class T> __device__ T atomicAdd(T *, T);
template <class T> __device__ T atomicMax(T *, T);
template <class T> __device__ T atomicInc(T *, T);
__device__ int atomicCAS(int *, int, int);

OUT_OF_LINE int neighbour(int value) { return __nvvm_shfl_sync_bfly_i32(~0u, value, 1, 31); }

KERNEL warp(int *out) {
  int value = 10 * threadIdx.x;
  int seen[] = {__shfl_down(value, 3, 32),
                __shfl_down(value, 3, 8), // Lane 9 is outside the segment of lane 6.
                __shfl_up(value, 1),
                neighbour(value),
                __nvvm_shfl_sync_idx_i32(~0u, value, 34, 31),
                (int)__nvvm_vote_ballot_sync(~0u, threadIdx.x % 2 == 0),
                2 * __nvvm_vote_any_sync(~0u, value == 310) + __nvvm_vote_all_sync(~0u, value != 310)};
  if (threadIdx.x == 6)
    for (int i = 0; i < 7; i++)
      out[i] = seen[i];
}

KERNEL count(int *totals, float *halves) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  atomicAdd(totals, i);
  atomicInc((unsigned *)totals + 1, 3u);
  atomicMax((unsigned *)totals + 2, (unsigned)(i - 5));
  atomicMax(totals + 3, i - 5);
  atomicCAS(totals + 4, 0, 7);
  atomicAdd(halves, 0.5f);
}
