// clang exports a kernel's body as a function of its own, so the kernel needs no wrapper.
// RUN: %clang_cl -O2 %s -o %t.bc
// RUN: llvm-spirv %t.bc -o %t.spv
// RUN: spirv-dis %t.spv | FileCheck %s --implicit-check-not=OpFunctionCall --implicit-check-not=Export

// CHECK: LinkageAttributes "__clang_ocl_kern_imp_k" Export
kernel void k(global int *out) { *out = 1; }
