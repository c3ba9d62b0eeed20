// A thread may wait in a loop for another warp of its block, as those of a tile of 64 do.

// RUN: %translate_cuda_O0
// RUN: spirv-dis %t.spv | grep -c SubgroupSize | grep -x 1
// RUN: %translate_cuda_O2
// RUN: spirv-dis %t.spv | grep -c SubgroupSize | grep -x 1
// RUN: %if opencl %{ %run %t.spv relay --items 64 --group 64 i32[1] | FileCheck %s %}

// CHECK: arg0: 6341

KERNEL relay(int *out) {
  __shared__ volatile int baton;
  __shared__ int reply;
  int i = threadIdx.x, seen;
  if (i == 0)
    baton = reply = 0;
  __syncthreads();
  if (i == 0) {
    while (!baton) {}
    asm volatile("st.release.cta.u32 [%0], %1;" ::"l"(&reply), "r"(baton * 100) : "memory");
  } else if (i == 63) {
    baton = i;
    do
      asm volatile("ld.acquire.cta.u32 %0, [%1];" : "=r"(seen) : "l"(&reply) : "memory");
    while (!seen);
    baton = seen + 41;
  }
  __syncthreads();
  *out = baton;
}

// This loop counts, and waits for nobody: the kernel keeps its sub-groups.
KERNEL sum(int *out, int count) {
  __shared__ volatile int values[32];
  values[threadIdx.x] = __nvvm_vote_ballot_sync(~0u, true);
  __syncthreads();
  int total = 0;
  for (int i = 0; i < count; i++)
    total += values[i];
  *out = total;
}
