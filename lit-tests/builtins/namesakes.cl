// A declared function that has the name of a built-in but none of its overloads stays an imported function.
// RUN: %clang_cl -cl-no-stdinc -O0 %s -o %t.bc
// RUN: llvm-spirv %t.bc -o %t.spv
// RUN: spirv-dis %t.spv | FileCheck %s --implicit-check-not=OpExtInst{{.%}}
// RUN: llvm-spirv-rs --emit=opencl-c %t.bc -o - | clang-22 -x cl -cl-std=CL3.0 --target=spir64 -fsyntax-only -

#define OVERLOAD __attribute__((overloadable))
OVERLOAD void barrier(float), normalize(float *), rotate(int, float *), step(float, float), prefetch(int *, int);
OVERLOAD float dot(float *, float *), length(float *), pow(float, int), fract(float, float), sin(float);
OVERLOAD int all(int *), max(int *, int *), convert_int(int *);

// CHECK-COUNT-12: OpFunctionCall
// CHECK: OpExtInst %float %{{[^ ]+}} sin
float calls(int i, float f, int *ints, float *floats) {
  barrier(f), normalize(floats), rotate(i, floats), step(f, f), prefetch(ints, i);
  f = dot(floats, floats) + length(floats) + pow(f, i) + fract(f, f);
  return sin(f + all(ints) + max(ints, ints) + convert_int(ints));
}
