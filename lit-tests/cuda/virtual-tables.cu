// A virtual table is no obstacle while every call is direct, and its other functions are not reached.

// RUN: %translate_cuda_O0
// RUN: %if opencl %{ %run %t.spv measure i32:6 | FileCheck %s %}
// RUN: %if opencl %{ %run %t.cl measure i32:6 | FileCheck %s %}
// RUN: %translate_cuda_O2
// RUN: %if opencl %{ %run %t.spv measure i32:6 | FileCheck %s %}

// CHECK: arg0: 36

struct Shape {
  __device__ virtual int area() const {
    asm volatile("brkpt;");
    return 0;
  }
};

struct Square final : Shape {
  int side;
  OUT_OF_LINE Square(int side) : side(side) {}
  OUT_OF_LINE int area() const override { return side * side; }
};

KERNEL measure(int *side) { *side = Square(*side).area(); }
