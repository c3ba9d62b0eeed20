// An atomic function of OpenCL C 1.2 is atomic for the whole device.
// RUN: %clang_cl %s -O1 -fno-discard-value-names -o %t.bc
// RUN: llvm-spirv-rs %t.bc --emit=opencl-c -o - | FileCheck %s
// RUN: llvm-spirv %t.bc -o %t.spv
// RUN: llvm-spirv-rs -r %t.spv --emit=opencl-c -o - | FileCheck %s

// CHECK: atomic_fetch_add_explicit({{.*}}total{{.*}}, memory_order_relaxed, memory_scope_device)
// CHECK: atomic_fetch_or_explicit({{.*}}seen{{.*}}, memory_order_relaxed, memory_scope_device)
kernel void count(global int *total, local int *seen) {
  atomic_add(total, 3);
  atomic_or(seen, 1);
}
