// RUN: %clang_cl -O0 -g %s -o %t.bc
// RUN: llvm-spirv %t.bc --split-structs --emit=llvm -S -o - | FileCheck %s
// RUN: %clang_cl -O0 %s -o %t.bc
// RUN: llvm-spirv %t.bc --split-structs -o %t.spv
// RUN: %if opencl %{ %run %t.spv weigh --items 2 i32:3,5 | FileCheck %s --check-prefix=RESULT %}

// CHECK: alloca %struct.Tally.part0
// CHECK: DW_OP_LLVM_fragment, 0, 32)
// CHECK-NEXT: DW_OP_LLVM_fragment, 64, 64)
// CHECK-NEXT: DW_OP_LLVM_fragment, 32, 32)
// RESULT: arg0: 109 117

struct Tally {
  int count;
  float weight;
  int bins[2];
};

kernel void weigh(global int *values) {
  size_t at = get_global_id(0);
  struct Tally tally;
  tally.count = values[at];
  tally.weight = 3.0f;
  tally.bins[at] = 100 + 2 * at;
  values[at] = tally.count * tally.weight + tally.bins[at];
}
