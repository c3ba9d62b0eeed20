// For a spirv64 target, clang 22 turns its __builtin_spirv_* functions into llvm.spv.* intrinsics.

// RUN: clang-22 --target=spirv64 -cl-std=CL2.0 -O1 -emit-llvm -c %s -o %t.bc
// RUN: llvm-dis %t.bc -o - | FileCheck %s --check-prefix=INPUT
// RUN: llvm-spirv %t.bc -o %t.spv
// RUN: %if opencl %{ %run %t.spv where --items 4 --group 2 'i32[4]' 'f32[1]' | FileCheck %s %}
// RUN: clang-22 --target=spirv64 -cl-std=CL2.0 -O1 -emit-llvm -c -DSUB_GROUPS %s -o %t.bc
// RUN: llvm-spirv %t.bc -o %t.spv
// RUN: spirv-dis %t.spv | FileCheck %s --check-prefix=SPIRV

// INPUT: llvm.spv.thread.id
// CHECK: arg0: 422111 422110 422113 422112
// CHECK: arg1: 5.0

// SPIRV-DAG: BuiltIn SubgroupLocalInvocationId
// SPIRV-DAG: OpGenericCastToPtrExplicit %_ptr_Workgroup_uchar {{.*}} Workgroup
// SPIRV-DAG: OpGroupNonUniformBallot %v4uint %uint_3
// SPIRV-DAG: OpGroupNonUniformShuffle %uint %uint_3

#include <__clang_spirv_builtins.h>

kernel void where(global int *out, global float *length) {
  local int ids[2];
  size_t id = __spirv_BuiltInGlobalInvocationId(0), in_group = __spirv_BuiltInLocalInvocationId(0);
  ids[in_group] = __spirv_BuiltInWorkgroupId(0) * 2 + in_group + __spirv_BuiltInGlobalOffset(0);
  __builtin_spirv_group_barrier();
  out[id] = 100000 * __spirv_BuiltInGlobalSize(0) + 10000 * __spirv_BuiltInWorkgroupSize(0) +
            1000 * __spirv_BuiltInNumWorkgroups(0) +
            100 * (__spirv_GenericCastToPtrExplicit_ToGlobal((generic void *)out, 5) != 0) +
            10 * (__spirv_GenericCastToPtrExplicit_ToLocal((generic void *)ids, 4) != 0) + ids[1 - in_group];
  if (id == 0) *length = __builtin_spirv_length((float2)(3, 4));
}

#ifdef SUB_GROUPS
kernel void lanes(global uint *out) {
  uint lane = __spirv_BuiltInSubgroupLocalInvocationId();
  out[lane] = __builtin_spirv_subgroup_ballot(lane & 1).x + __builtin_spirv_subgroup_shuffle(lane, 0u);
}
#endif
