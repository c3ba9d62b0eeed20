// A function that is not inlined may return a struct, and read the thread's index, wait or shuffle.

// RUN: %translate_cuda_O0
// RUN: %if opencl %{ %run %t.spv indices --items 4 --group 4 i32[4] | FileCheck %s %}
// RUN: %if opencl %{ %run %t.spv meetings --items 32 --group 32 i32[4] | FileCheck %s %}

// CHECK: arg0: 1 10 23 32

struct Pair {
  int own, other;
};

OUT_OF_LINE Pair place() { return {(int)threadIdx.x, (int)threadIdx.x ^ 1}; }

KERNEL indices(int *out) {
  Pair pair = place();
  out[pair.own] = 10 * pair.own + pair.other;
}

OUT_OF_LINE Pair wait(int own) {
  __syncthreads();
  return {own, 0};
}

OUT_OF_LINE Pair swap(Pair pair) { return {pair.own, __nvvm_shfl_sync_bfly_i32(~0u, pair.own, 1, 31)}; }

KERNEL meetings(int *out) {
  Pair pair = swap(wait(threadIdx.x));
  if (pair.own < 4)
    out[pair.own] = 10 * pair.own + pair.other;
}
