// Structs that hold pointers, passed and returned by value, and kept in every kind of memory.
// RUN: %translate_cuda_O0
// RUN: %if opencl %{ %run %t.spv values i32:10,20,30,40 i32[7] | FileCheck %s %}
// RUN: %if opencl %{ %run %t.cl values i32:10,20,30,40 i32[7] | FileCheck %s %}
// RUN: %translate_cuda_O2
// RUN: %if opencl %{ %run %t.spv values i32:10,20,30,40 i32[7] | FileCheck %s %}
// RUN: %if opencl %{ %run %t.cl values i32:10,20,30,40 i32[7] | FileCheck %s %}

// CHECK: arg1: 40 170 100 9 8 16 5

struct Span {
  int *first, count;
};
struct Wide {
  long before;
  unsigned __int128 number;
};
__constant__ const char *names[] = {"ab", "cd"};

OUT_OF_LINE Span second_half(Span span) { return {span.first + span.count / 2, span.count / 2}; }
OUT_OF_LINE int first_or_minus_one(const int *p) { return p ? *p : -1; }
OUT_OF_LINE void multiply(Wide &wide, int factor) { wide.number *= factor; }
template <class Term> OUT_OF_LINE int sum(Term term) { return term(0) + term(1); }

KERNEL values(int *in, int *out) {
  __shared__ int tile[2];
  __shared__ int *volatile kept;
  int one = in[0] / 10, weights[] = {5, 6};
  tile[0] = in[0], tile[1] = in[1];
  kept = tile + 2;
  out[0] = second_half({in, 4}).first[one];
  out[1] = sum([&](int i) { return tile[i] * weights[i]; });
  out[2] = names[one][one];
  out[3] = first_or_minus_one(tile) + first_or_minus_one(nullptr);
  out[4] = (char *)kept - (char *)tile;
  Wide wide = {0, ~0ul};
  multiply(wide, 5 + one);
  out[5] = (char *)&wide.number - (char *)&wide;
  out[6] = ((long *)&wide)[3];
}
