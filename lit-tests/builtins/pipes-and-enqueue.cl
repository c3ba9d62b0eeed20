// RUN: %clang_cl -O0 %s -o %t.bc
// RUN: llvm-spirv %t.bc -o %t.spv
// RUN: spirv-dis %t.spv | FileCheck %s --check-prefix=SPIRV
// RUN: llvm-spirv -r --spirv-target-env=CL2.0 %t.spv -o %t.opencl.bc
// RUN: llvm-dis < %t.opencl.bc | FileCheck %s --check-prefix=LLVM
// RUN: llvm-spirv %t.opencl.bc -o - | spirv-dis | FileCheck %s --check-prefix=SPIRV
// RUN: llvm-spirv -r --spirv-target-env=SPV-IR %t.spv -o %t.friendly.bc
// RUN: llvm-dis < %t.friendly.bc | FileCheck %s --check-prefix=FRIENDLY
// RUN: llvm-spirv %t.friendly.bc -o - | spirv-dis | FileCheck %s --check-prefix=SPIRV

// With clang 15's opaque pointers, only the names of the functions say that a pointer is a pipe.
// RUN: clang-15 -x cl -cl-std=CL2.0 --target=spir64 -Xclang -opaque-pointers -O0 -emit-llvm -c %s -o %t.15.bc
// RUN: llvm-spirv %t.15.bc -o - | spirv-dis | FileCheck %s --check-prefix=SPIRV

void pipes(read_only pipe long from, write_only pipe long to) {
  // SPIRV: OpGroupReserveReadPipePackets %{{[^ ]+}} %uint_2 %{{[^ ]+}} %uint_5 %uint_8 %uint_8
  // SPIRV: OpReservedReadPipe
  // SPIRV: OpWritePipe
  // SPIRV: OpGetNumPipePackets
  // LLVM: @__work_group_reserve_read_pipe({{.*}}, i32 5, i32 8, i32 8)
  // LLVM: @__read_pipe_4(
  // LLVM: @__write_pipe_2(
  // LLVM: @__get_pipe_num_packets_wo(
  long packet;
  read_pipe(from, work_group_reserve_read_pipe(from, 5), 0, &packet);
  write_pipe(to, &packet);
  get_pipe_num_packets(to);
}

void enqueue(global int *out) {
  // The instruction has the offset last.
  // SPIRV: OpBuildNDRange %{{[^ ]+}} %ulong_64 %ulong_16 %ulong_3
  // LLVM: @_Z10ndrange_1Dmmm(ptr sret({{.*}}, i64 3, i64 64, i64 16)
  ndrange_t range = ndrange_1D(3, 64, 16);

  // The literal has 24 bytes: its size, its alignment, a function and the captured pointer.
  // SPIRV: OpEnqueueKernel {{.*}} %uint_24 %uint_8 %{{[^ ]+}} %{{[^ ]+$}}
  // LLVM: %[[#KERNEL:]] = addrspacecast ptr @{{.*}}_block_invoke_kernel to
  // LLVM: @__enqueue_kernel_varargs({{.*}} %[[#KERNEL]], {{.*}}, i32 2, ptr
  // FRIENDLY: @_Z21__spirv_EnqueueKernelP13__spirv_Queuei9ndrange_tiPU3AS4P19__spirv_DeviceEventS5_U13block_pointerFvvEPU3AS4ciiPlSA_(
  enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_NO_WAIT, range, ^(local void *a, local void *b) { *out = 1; }, 4u, 8u);

  // SPIRV: OpGetKernelWorkGroupSize {{.*}} %uint_24 %uint_8
  // LLVM: @__get_kernel_work_group_size_impl(
  out[1] = get_kernel_work_group_size(^{ *out = 2; });
}
