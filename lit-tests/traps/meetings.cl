// Work-items that trap still attend the barriers and collectives of their group, and the others get right results.

// RUN: %clang_cl -O0 -g %s -o %t.0.bc
// RUN: %clang_cl -O2 %s -o %t.2.bc
// RUN: llvm-spirv %t.2.bc -o %t.2.spv
// RUN: llvm-spirv %t.0.bc -o %t.0.spv
// RUN: llvm-spirv -r %t.2.spv -o - | llvm-dis | FileCheck %s --check-prefix=LLVM
// RUN: %if opencl %{ %run %t.2.spv meet --items 16 --group 8 i32[16] i32[16] i32[16] i32[16] i32[16] i32=3 | FileCheck %s %}
// RUN: %if opencl %{ %run %t.0.spv meet --items 16 --group 8 i32[16] i32[16] i32[16] i32[16] i32[16] i32=3 | FileCheck %s %}
// RUN: %if opencl %{ %run %t.2.spv lanes --items 8 --group 8 i32[8] | FileCheck %s --check-prefix=LANES %}
// RUN: %if opencl %{ %run %t.2.spv sometimes --items 8 --group 8 i32[8] i32=5 | FileCheck %s --check-prefix=SOMETIMES %}
// RUN: %if pocl %{ %run_pocl %t.2.spv passed_on --items 8 --group 8 i32[8] i32=3 | FileCheck %s --check-prefix=PASSED %}

// A kernel whose only trap follows its last barrier is left as it is.
// LLVM-NOT: @late.votes
// LLVM: @meet.votes
// LLVM-NOT: @late.votes

static void check(bool fine) {
  if (!fine)
    __builtin_trap();
}

__attribute__((noinline)) static int from_next(local int *row, int value, int fails) {
  int id = get_local_id(0);
  row[id] = value;
  check(id != fails);
  barrier(CLK_LOCAL_MEM_FENCE);
  value = row[(id + 1) % 8];
  barrier(CLK_LOCAL_MEM_FENCE);
  return value;
}

// Work-item 5 stops in the first round, 6 in the second and 7 in the third. Each leaves its last value in the row.
static int rounds(local int *row, int count) {
  int value = get_local_id(0) + 1;
  for (int round = 0; round < count; round++)
    value = from_next(row, value, 5 + round);
  return value;
}

// PASSED: arg0: 4 5 6 6 6 0 0 0
kernel void passed_on(global int *out, int count) {
  local int row[8];
  out[get_global_id(0)] = rounds(row, count);
}

// All that is left of the second group stops before the collectives.
// CHECK: arg0: 4 5 6 6 6 0 0 0 4 5 6 6 6 0 0 0
// CHECK-NEXT: arg1: 27 27 27 27 27 0 0 0 0 0 0 0 0 0 0 0
// CHECK-NEXT: arg2: 41 41 41 41 41 0 0 0 0 0 0 0 0 0 0 0
// CHECK-NEXT: arg3: 5 5 5 5 5 0 0 0 0 0 0 0 0 0 0 0
// CHECK-NEXT: arg4: 0 0 0 4 5 6 0 0 0 0 0 0 0 0 0 0
kernel void meet(global int *out, global int *sums, global int *least, global int *chosen, global int *copied, int count) {
  local int row[8];
  int id = get_global_id(0), value = rounds(row, count);
  out[id] = value;
  check(get_group_id(0) == 0);
  sums[id] = work_group_reduce_add(value);
  least[id] = 10 * work_group_reduce_min(value) + work_group_all(value > 3);
  chosen[id] = work_group_broadcast(value, count - 2);
  row[id] = value;
  barrier(CLK_LOCAL_MEM_FENCE);
  event_t done = async_work_group_copy(copied + count, row, count, 0);
  wait_group_events(1, &done);
}

// LANES: arg0: 17 17 0 17 17 0 0 17
__attribute__((intel_reqd_sub_group_size(8))) kernel void lanes(global int *out) {
  int id = get_global_id(0);
  check(id != 2 && id != 5);
  sub_group_barrier(CLK_GLOBAL_MEM_FENCE);
  int sum = sub_group_reduce_add(id);
  check(id != 6);
  barrier(CLK_GLOBAL_MEM_FENCE);
  out[id] = sum - sub_group_broadcast(id, 4);
}

kernel void late(global int *out) {
  barrier(CLK_GLOBAL_MEM_FENCE);
  check(get_global_id(0) < 4);
  out[get_global_id(0)] = 1;
}

// A loop that meets in some rounds only. Work-item 2 stops in round 3, and each of the others adds up 0 to 4.
// SOMETIMES: arg0: 810 810 0 810 810 810 810 810
__attribute__((intel_reqd_sub_group_size(8))) kernel void sometimes(global int *out, int count) {
  int id = get_global_id(0), sum = 0;
  for (int round = 0; round < count; round++) {
    check(id != 2 || round != 3);
    if (round % 2)
      barrier(CLK_GLOBAL_MEM_FENCE);
    sum += round;
  }
  out[id] = sum + 100 * get_sub_group_size();
}
