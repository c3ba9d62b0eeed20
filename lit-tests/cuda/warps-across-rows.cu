// A warp is 32 consecutive threads, whatever the shape of the block. Intel's sub-groups end with each row.

// RUN: %translate_cuda_O0
// RUN: %if opencl %{ %run %t.spv block_sum --items 16,4 --group 16,4 i32[2] | FileCheck %s --check-prefix=WHOLE %}
// RUN: %translate_cuda_O2
// RUN: %if opencl %{ %run %t.spv block_sum --items 32,2 --group 32,2 i32[2] | FileCheck %s --check-prefix=WHOLE %}
// RUN: %if opencl %{ %run %t.spv block_sum --items 12,2,2 --group 12,2,2 i32[2] | FileCheck %s --check-prefix=PART %}
// RUN: %if opencl %{ %run %t.spv rowless --items 16,2 --group 16,2 i32[1] | FileCheck %s --check-prefix=STOPS %}
// RUN: %if opencl %{ %run %t.spv many --items 16,2 --group 16,2 u32[1] i32=3 | FileCheck %s --check-prefix=MANY %}
// RUN: llvm-spirv --cuda-portable-warps %t.bc -o %t.spv
// RUN: %if opencl %{ %run %t.spv rowless --items 16,2 --group 16,2 i32[1] | FileCheck %s --check-prefix=ASKED %}

// WHOLE: arg0: 2016 -1
// PART: arg0: 1128 65535
// MANY: arg0: 2298850319
// STOPS-DAG: rowless did not run: in a block of this shape, the device's sub-groups are not warps.{{.*}}--cuda-portable-warps
// STOPS-DAG: arg0: 0
// ASKED: arg0: -1

OUT_OF_LINE int warp_sum(unsigned members, int value, int lanes) {
  for (int distance = lanes / 2; distance > 0; distance /= 2)
    value += __nvvm_shfl_sync_bfly_i32(members, value, distance, 31);
  return value;
}

KERNEL block_sum(int *out) {
  __shared__ int sums[2];
  int i = (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
  unsigned members = __nvvm_vote_ballot_sync(~0u, true);
  int sum = warp_sum(members, i, __builtin_popcount(members));
  if (i % 32 == 0)
    sums[i / 32] = sum;
  __syncthreads();
  if (i < 2)
    sum = warp_sum(3, sums[i], 2);
  // The other lanes wait here for those two.
  sum = __nvvm_shfl_sync_idx_i32(members, sum, 1, 31);
  if (i == 9)
    out[0] = sum;
  if (i == 32)
    out[1] = members;
}

// It does not read `threadIdx.y`, and so gets no second copy unless that is asked for.
KERNEL rowless(int *out) {
  unsigned members = __nvvm_vote_ballot_sync(~0u, true);
  if (__nvvm_read_ptx_sreg_laneid() == 0)
    *out = members;
}

// Values last across many shuffles and around a loop. Intel's compiler must still build the second copy in seconds.
KERNEL many(unsigned *out, int rounds) {
  unsigned i = threadIdx.y * blockDim.x + threadIdx.x, value = i, total = 0;
  for (int round = 0; round < rounds; round++) {
    unsigned before = value * 3;
#pragma unroll
    for (int n = 0; n < 48; n++)
      value = value * 5 + __nvvm_shfl_sync_bfly_i32(~0u, value, n % 31 + 1, 31) + (i == n ? round : 0);
    total = total * 7 + before + value;
    if (round == 1)
      value = __nvvm_shfl_sync_bfly_i32(~0u, value, 1, 31);
  }
  if (i == 21)
    *out = total;
}
