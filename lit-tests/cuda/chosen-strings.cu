// The optimiser merges calls of printf that differ only in a string, and picks it with a select, a phi or a table.

// DEFINE: %{arguments} = report i32:0,1,2,3,4 i32=5 i32[1]
// RUN: %translate_cuda_O0
// RUN: %if opencl %{ %run %t.spv %{arguments} | FileCheck %s %}
// RUN: %if opencl %{ %run %t.cl %{arguments} | FileCheck %s %}
// RUN: %translate_cuda_O2
// RUN: llvm-dis %t.bc -o - | FileCheck %s --check-prefix=MERGED
// RUN: %if opencl %{ %run %t.spv %{arguments} | FileCheck %s %}
// RUN: %if opencl %{ %run %t.cl %{arguments} | FileCheck %s %}

// MERGED: @switch.table
// MERGED: @vprintf(ptr nonnull %

// CHECK: zero even: low 0 no
// CHECK-NEXT: one odd: low 1 no
// CHECK-NEXT: two even: low 2 yes
// CHECK-NEXT: three odd: high 3 yes
// CHECK-NEXT: many even: high 4 no
// CHECK: arg2: 15

LIBRARY int printf(const char *, ...);

OUT_OF_LINE void spell(int n) {
  switch (n) {
  case 0: printf("zero "); break;
  case 1: printf("one "); break;
  case 2: printf("two "); break;
  case 3: printf("three "); break;
  default: printf("many ");
  }
}

KERNEL report(const int *numbers, int count, int *taken) {
  for (int i = 0; i < count; i++) {
    int n = numbers[i];
    spell(n);
    if (n & 1)
      printf("odd: ");
    else
      printf("even: ");
    *taken += printf("%s %d %s\n", n > 2 ? "high" : "low", n, n & 2 ? "yes" : "no");
  }
}
