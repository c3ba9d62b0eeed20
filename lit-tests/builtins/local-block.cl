// A block's literal does not keep the address of its function, even where nothing is enqueued.

// RUN: %clang_cl -O0 %s -o %t.bc
// RUN: llvm-spirv %t.bc -o - | spirv-dis | FileCheck %s

// CHECK: %[[NULL:[^ ]+]] = OpConstantNull
// CHECK: OpConstantComposite %{{[^ ]+}} %uint_16 %uint_8 %[[NULL]]
int twice(int n) {
  int (^doubled)(int) = ^(int x) { return 2 * x; };
  return doubled(n);
}
