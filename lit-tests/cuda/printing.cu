// RUN: %translate_cuda_O0
// RUN: %if opencl %{ %run %t.spv report i32=-3 | FileCheck %s %}
// RUN: %if opencl %{ %run %t.spv report i32=1 | FileCheck %s --check-prefix=WRAPPED %}
// RUN: %if opencl %{ %run %t.cl report i32=-3 | FileCheck %s %}
// RUN: %translate_cuda_O2
// RUN: %if opencl %{ %run %t.spv report i32=-3 | FileCheck %s %}
// RUN: %if opencl %{ %run %t.cl report i32=-3 | FileCheck %s %}

// CHECK: -3 -12884901888 -1.50 "quoted" ! 100%
// CHECK: here.cu:7: report: Assertion `n > 0` failed.
// CHECK-NOT: wrapped.cu
// WRAPPED: wrapped.cu:9: report: Assertion `n > 1` failed.

LIBRARY int printf(const char *, ...);
LIBRARY void __assertfail(const char *, const char *, unsigned, const char *, unsigned long);

// As in clang's own headers. Without optimisation its strings are not constants.
__device__ void wrapper(const char *text, const char *file) { __assertfail(text, file, 9, "report", 1); }

KERNEL report(int n) {
  printf("%d %lld %.2f %s %c 100%%\n", n, n * (1ll << 32), n / 2.0f, "\"quoted\"", '!');
  if (n < 0)
    __assertfail("n > 0", "here.cu", 7, __func__, 1);
  wrapper("n > 1", "wrapped.cu");
}
