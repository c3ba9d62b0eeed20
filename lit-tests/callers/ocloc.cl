// Intel's GPU compiler links each built-in by its mangled name, so the pointees of the operands must be the usual ones.
// Debian's release of it lacks the instructions of SPIR-V 1.4.
// REQUIRES: ocloc

// RUN: rm -rf %t && mkdir %t && cd %t
// RUN: %clang_cl -O0 %s -o plain.bc
// RUN: %clang_cl -O2 -g %s -o optimised.bc
// RUN: llvm-spirv --spirv-max-version=1.3 plain.bc -o plain.spv
// RUN: llvm-spirv --spirv-max-version=1.3 optimised.bc -o optimised.spv
// RUN: llvm-spirv %S/sycl-bitcode.ll -o sycl.spv
// RUN: for name in plain optimised sycl; do \
// RUN:   ocloc compile -spirv_input -device pvc -file $name.spv || exit; done | FileCheck %s

// CHECK-COUNT-3: Build succeeded

static float twice(generic float *value) {
  if (to_global(value)) return *to_global(value) * 2;
  return to_local(value) ? *to_local(value) * 2 : get_fence(value);
}

kernel void pointers(global float *values, local float *tile, global atomic_int *count, global half *halves) {
  prefetch(values, 4);
  event_t copied = async_work_group_copy(tile, values, 4, 0);
  wait_group_events(1, &copied);
  int exponent, expected = 0;
  float whole, mantissa = frexp(twice(values) + twice(tile), &exponent);
  atomic_compare_exchange_strong(count, &expected, exponent);
  vstore_half(modf(mantissa, &whole) + whole, 0, halves);
  vstore4(vload4(1, values) + work_group_reduce_add(whole), 0, values);
  printf("%d %s\n", expected, "done");
}
