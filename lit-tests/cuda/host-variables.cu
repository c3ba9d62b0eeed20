// The host sets and reads variables through kernels that copy their bytes.

// RUN: %translate_cuda_O0
// RUN: %translate_cuda_O2
// RUN: spirv-dis %t.spv | grep OpEntryPoint | grep -o '"[^"]*"' | sort | FileCheck %s --check-prefix=KERNELS
// RUN: %if opencl %{ %opencl_python %S/Inputs/host_variables.py %t.spv | FileCheck %s %}
// RUN: llvm-spirv-rs --emit=opencl-c --cuda-host-sets=primes %t.bc -o %t.cl
// RUN: %if opencl %{ %opencl_python %S/Inputs/host_variables.py %t.cl | FileCheck %s --check-prefixes=CHECK,SET %}
// RUN: llvm-spirv-rs --emit=opencl-c --cuda-host-sets %t.bc -o - | diff - %t.cl
// RUN: not llvm-spirv-rs --cuda-host-sets=primes,prime %t.bc -o %t.none 2>&1 | FileCheck %s --check-prefix=UNKNOWN

// KERNELS: "__copy_from_primes"
// KERNELS-NEXT: "__copy_from_total"
// KERNELS-NEXT: "__copy_from_unused"
// KERNELS-NEXT: "__copy_from_weights"
// KERNELS-NEXT: "__copy_to_total"
// KERNELS-NEXT: "__copy_to_unused"
// KERNELS-NEXT: "__copy_to_weights"
// KERNELS-NEXT: "weigh"
// KERNELS-NOT: copy

// CHECK: __copy_to_weights copied nothing: the variable has only 16 bytes.
// CHECK-NEXT: total [1340]
// CHECK-NEXT: primes [5, 7]
// SET-NEXT: total [1400]
// UNKNOWN: --cuda-host-sets names 'prime', but the module has no such variable

__constant__ int weights[4];
__constant__ int primes[4] = {2, 3, 5, 7};
__device__ int total = 1000;
__device__ int unused;

// It is left out, rather than refused for its function pointer.
__device__ void callee() {}
__device__ void (*callback)() = callee;

KERNEL weigh() {
  for (int i = 0; i < 4; i++)
    total += weights[i] * primes[i];
}
