// The OpenCL 1.2 environment requires the scope Device (1) on atomics, and SequentiallyConsistent (16) on barriers and
// fences. Each function comes back under its own name.

// RUN: %clang_cl -cl-std=CL1.2 -O1 %s -o %t.bc
// RUN: llvm-spirv %t.bc -o %t.spv
// RUN: spirv-dis %t.spv | FileCheck %s
// RUN: llvm-spirv -r %t.spv -o - | llvm-dis | FileCheck %s --check-prefix=BACK

kernel void synchronise(global int *counter) {
  // CHECK: OpAtomicIAdd %uint %{{.*}} %uint_1 %uint_512 %uint_7
  // BACK: @_Z10atomic_addPU3AS1Vii({{.*}}, i32 7)
  atomic_add(counter, 7);
  // CHECK: OpAtomicCompareExchange %uint %{{.*}} %uint_1 %uint_512 %uint_512 %uint_9 %uint_7
  // BACK: @_Z14atomic_cmpxchgPU3AS1Viii({{.*}}, i32 7, i32 9)
  atomic_cmpxchg(counter, 7, 9);
  // CHECK: OpMemoryBarrier %uint_2 %uint_528
  // BACK: @_Z9mem_fencej(i32 2)
  mem_fence(CLK_GLOBAL_MEM_FENCE);
  // CHECK: OpMemoryBarrier %uint_2 %uint_272
  // BACK: @_Z9mem_fencej(i32 1)
  read_mem_fence(CLK_LOCAL_MEM_FENCE);
  // CHECK: OpControlBarrier %uint_2 %uint_2 %uint_16
  // BACK: @_Z7barrierj(i32 0)
  barrier(0);
}
