// A thread that returns, or fails an assertion, does nothing more, and the rest of its block goes on.

// RUN: %translate_cuda_O0
// RUN: FileCheck %s --check-prefix=SOURCE < %t.cl
// RUN: %if opencl %{ %run %t.spv guarded --items 8 --group 8 i32[8] i32=5 | FileCheck %s %}
// RUN: %translate_cuda_O2
// RUN: FileCheck %s --check-prefix=SOURCE < %t.cl
// RUN: %if opencl %{ %run %t.spv guarded --items 8 --group 8 i32[8] i32=5 | FileCheck %s %}
// RUN: %if opencl %{ %run %t.cl guarded --items 8 --group 8 i32[8] i32=5 | FileCheck %s %}
// RUN: %if opencl %{ %run %t.spv halving --items 8 --group 8 i32[1] | FileCheck %s --check-prefix=HALVING %}
// RUN: %if opencl %{ %run %t.spv asserted --items 4 --group 4 i32[4] i32=3 | FileCheck %s --check-prefix=ASSERTED %}

// CHECK: arg0: 5 4 3 2 1 0 0 0
// HALVING: arg0: 36
// ASSERTED-DAG: Assertion `i < n` failed.
// ASSERTED-DAG: arg0: 1 1 1 0

// Only the kernels in which a barrier can be missed are rebuilt.
// SOURCE-NOT: together_votes
// SOURCE: guarded_votes
// SOURCE-NOT: together_votes

LIBRARY void __assertfail(const char *, const char *, unsigned, const char *, unsigned long);

__device__ static int thread() { return __nvvm_read_ptx_sreg_tid_x(); }

__device__ __attribute__((noinline)) void reverse(int *out, int n) {
  __shared__ int staged[8];
  int i = thread();
  if (i >= n)
    return;
  staged[i] = i + 1;
  __syncthreads();
  out[i] = staged[n - 1 - i];
}

KERNEL guarded(int *out, int n) { reverse(out, n); }

KERNEL halving(int *out) {
  __shared__ int sums[8];
  int i = thread();
  sums[i] = i + 1;
  for (int half = __nvvm_read_ptx_sreg_ntid_x() / 2; half > 0; half /= 2) {
    if (i >= 2 * half)
      return;
    __syncthreads();
    if (i < half)
      sums[i] += sums[i + half];
  }
  if (i == 0)
    *out = sums[0];
}

KERNEL together(int *out, int n) {
  if (__nvvm_read_ptx_sreg_ctaid_x() >= n)
    return;
  for (int round = 0; round < n; round++) {
    if (thread() < round)
      out[thread()]++;
    __syncthreads();
  }
  if (thread() >= n)
    return;
  out[thread()]++;
}

__device__ __attribute__((noinline)) void check(int i, int n) {
  if (i >= n)
    __assertfail("i < n", "here.cu", 1, "check", 1);
}

KERNEL asserted(int *out, int n) {
  check(thread(), n);
  out[thread()] = 1;
}
