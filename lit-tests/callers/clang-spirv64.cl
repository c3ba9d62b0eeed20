// clang 19 finds the translator on PATH, by its own release's name, and hands it an OpenCL kernel.

// RUN: rm -rf %t && mkdir %t && ln -s %translator %t/llvm-spirv-19 && ln -s %translator %t/llvm-spirv
// RUN: env PATH="%t:$PATH" clang-19 --target=spirv64 -cl-std=CL2.0 -c %s -o %t.spv -v 2>&1 | FileCheck %s --check-prefix=CALL
// RUN: spirv-val %t.spv
// RUN: %if opencl %{ %run %t.spv square --items 3 i32:2,-3,4 | FileCheck %s %}

// CALL: clang-spirv64.cl.tmp/llvm-spirv
// CHECK: arg0: 4 9 16

kernel void square(global int *values) {
  values[get_global_id(0)] *= values[get_global_id(0)];
}
