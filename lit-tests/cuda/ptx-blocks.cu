// The PTX that concerns a whole block: its special registers, its barriers and its shared memory.

// RUN: %translate_cuda_O2
// RUN: %if opencl %{ %run %t.spv registers --items 14,15,16 --group 7,3,4 u32[16] | FileCheck %s --check-prefix=REGISTERS %}
// RUN: %if opencl %{ %run %t.spv barriers --items 64 --group 64 u32[7] | FileCheck %s --check-prefix=BARRIERS %}
// RUN: %translate_cuda_O0
// RUN: %if opencl %{ %run %t.spv addresses --items 8 --group 4 u32[3] 'local[16]' | FileCheck %s --check-prefix=ADDRESSES %}
// RUN: %if pocl %{ %run_pocl %t.spv addresses --items 8 --group 4 u32[3] 'local[16]' | FileCheck %s --check-prefix=ADDRESSES %}

#define READ(name) ({ unsigned value; asm volatile("mov.u32 %0, %%" name ";" : "=r"(value)); value; })
#define AXES(name) READ(name ".x"), READ(name ".y"), READ(name ".z")

// What the last thread of the last block sees.
// REGISTERS: arg0: 6 2 3 7 3 4 1 4 3 2 5 4 19 2 1 1
KERNEL registers(unsigned *out) {
  unsigned seen[] = {AXES("tid"), AXES("ntid"), AXES("ctaid"), AXES("nctaid"), READ("laneid"), READ("warpid"),
                     READ("warpid") < READ("nwarpid"), READ("smid") < READ("nsmid")};
  // Cooperative groups read this even where they do not need it.
  READ("envreg1");
  if (threadIdx.x + threadIdx.y + threadIdx.z == 11 && blockIdx.x + blockIdx.y + blockIdx.z == 8)
    for (int i = 0; i < 16; i++)
      out[i] = seen[i];
}

#define REDUCE(code, predicate) ({ unsigned value; \
  asm volatile("{ .reg .pred p; setp.ne.u32 p, %1, 0; " code " }" : "=r"(value) : "r"(int(predicate))); value; })
#define VOTE(code, predicate) REDUCE(code "; selp.u32 %0, 1, 0, p;", predicate)

// A barrier of the whole block may have any number. Those that have left are not counted.
// BARRIERS: arg0: 59 58 40 1 0 1 0
KERNEL barriers(unsigned *out) {
  __shared__ unsigned staged[64];
  unsigned i = threadIdx.x;
  if (i >= 62)
    asm volatile("exit;");
  if (i >= 60)
    asm volatile("trap;");
  staged[i] = i;
  asm volatile("bar.sync 15;" ::: "memory");
  unsigned last = staged[59 - i];
  asm volatile("barrier.sync %0;" ::"r"(blockIdx.x + 1) : "memory");
  staged[i] = last;
  asm volatile("bar.warp.sync -1;" ::: "memory");
  unsigned seen[] = {last, staged[i ^ 1], REDUCE("bar.red.popc.u32 %0, 1, !p;", i < 20),
                     VOTE("bar.red.and.pred p, 0, p", i < 60), VOTE("barrier.red.and.aligned.pred p, 0, p", i != 59),
                     VOTE("bar.cta.red.or.pred p, 0, p", i == 59), VOTE("bar.red.or.pred p, 0, p", i >= 60)};
  if (i == 0)
    for (int place = 0; place < 7; place++)
      out[place] = seen[place];
}

__device__ unsigned exchange(unsigned *memory, unsigned value) {
  unsigned address = (unsigned long)(__attribute__((address_space(3))) void *)memory;
  memory[threadIdx.x] = value;
  __syncthreads();
  asm volatile("ld.shared.u32 %0, [%1+12];" : "=r"(value) : "r"(address));
  return value;
}

// An address in shared memory fits in 32 bits.
// ADDRESSES: arg0: 13 23 33
KERNEL addresses(unsigned *out) {
  __shared__ unsigned fixed[4];
  extern __shared__ unsigned dynamic[];
  unsigned *reserved;
  asm("{ .reg .u64 a; cvt.u64.u32 a, %1; cvta.shared.u64 %0, a; }" : "=l"(reserved) : "r"(READ("reserved_smem_offset_1")));
  out[0] = exchange(fixed, 10 + threadIdx.x);
  out[1] = exchange(dynamic, 20 + threadIdx.x);
  out[2] = exchange(reserved, 30 + threadIdx.x);
}
