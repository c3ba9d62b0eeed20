// The operations of warps heed their member masks, in sub-groups and in local memory alike.

// DEFINE: %{members} = %run %t.spv members --items 64 --group 64 u32[20] | FileCheck %s
// RUN: %translate_cuda_O2
// RUN: %if opencl %{ %{members} %}
// RUN: %if opencl %{ %run %t.spv barriers --items 64 --group 64 i32[5] | FileCheck %s --check-prefix=BARRIERS %}
// RUN: llvm-spirv --cuda-portable-warps %t.bc -o %t.spv
// RUN: spirv-dis %t.spv | not grep -E 'Subgroup|NonUniform'
// RUN: %if opencl %{ %{members} %}
// RUN: %if opencl %{ %run %t.spv barriers --items 64 --group 64 i32[5] | FileCheck %s --check-prefix=BARRIERS %}

// What lane 5 of the second warp sees. Its members are the lanes 0 to 15.
// CHECK: arg0: 0 1 1 43690 8738 65535 1 0 0 4294967288 4294967288 7 0 4294967295 33 5 31 4294967232 1 4294967264
// BARRIERS: arg0: 36 20 1 0 1

LIBRARY unsigned __match_any_sync(unsigned, long long);
LIBRARY unsigned __match_all_sync(unsigned, int, int *);
LIBRARY unsigned __activemask();
__device__ int __reduce_add_sync(unsigned, int);
__device__ int __reduce_min_sync(unsigned, int);
__device__ int __reduce_max_sync(unsigned, int);
__device__ unsigned __reduce_min_sync(unsigned, unsigned);
__device__ unsigned __reduce_or_sync(unsigned, unsigned);
__device__ double __shfl_xor_sync(unsigned, double, int);

struct Pair {
  int other, own;
};

OUT_OF_LINE Pair swap(unsigned mask, int lane) { return {__nvvm_shfl_sync_bfly_i32(mask, lane, 1, 31), lane}; }

KERNEL members(unsigned *out) {
  int lane = __nvvm_read_ptx_sreg_laneid(), same, differ;
  unsigned half = lane < 16 ? 0x0000ffff : 0xffff0000, active = 0;
  unsigned seen[] = {__nvvm_vote_any_sync(half, lane == 20),
                     __nvvm_vote_all_sync(half, lane != 20),
                     __nvvm_vote_uni_sync(half, lane < 16),
                     __nvvm_vote_ballot_sync(half, lane % 2),
                     __match_any_sync(half, (long long)(lane % 4) << 32),
                     __match_all_sync(half, lane / 16, &same),
                     (unsigned)same,
                     __match_all_sync(half, lane / 8, &differ),
                     (unsigned)differ,
                     (unsigned)__reduce_add_sync(half, lane - 8),
                     (unsigned)__reduce_min_sync(half, lane - 8),
                     (unsigned)__reduce_max_sync(half, lane - 8),
                     __reduce_min_sync(half, lane - 8u),
                     __reduce_or_sync(half, lane - 8u),
                     (unsigned)(11 * __shfl_xor_sync(half, lane / 2.0, 3)),
                     (unsigned)swap(half, lane).other + 1,
                     (unsigned)__nvvm_read_ptx_sreg_lanemask_lt(),
                     (unsigned)__nvvm_read_ptx_sreg_lanemask_gt(),
                     (unsigned)__nvvm_read_ptx_sreg_warpid()};
  if (lane >= 5)
    active = __activemask();
  if (threadIdx.x == 37) {
    for (int i = 0; i < 19; i++)
      out[i] = seen[i];
    out[19] = active;
  }
}

// The threads that have returned are not waited for, and have no vote.
KERNEL barriers(int *out) {
  __shared__ int staged[64];
  int i = threadIdx.x;
  if (i >= 40)
    return;
  staged[i] = i;
  __nvvm_bar_warp_sync(~0u);
  int seen[] = {staged[i ^ 1], __nvvm_bar0_popc(i % 2), __nvvm_bar0_and(i < 40), __nvvm_bar0_and(i != 3),
                __nvvm_bar0_or(i == 3)};
  if (i == 37)
    for (int place = 0; place < 5; place++)
      out[place] = seen[place];
}
