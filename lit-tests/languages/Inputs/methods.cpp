#include <stdarg.h>
#ifdef __NVPTX__
#define KERNEL extern "C" __attribute__((nvptx_kernel))
#define GLOBAL
#else
#define KERNEL extern "C" __attribute__((device_kernel))
#define GLOBAL __attribute__((opencl_global))
#endif
#define APART __attribute__((noinline))

struct Pair { long low, high; };

// `twice` calls a method of its own signature, which is no recursion.
struct Counter {
  virtual int step(int x) const = 0;
  virtual int twice(int x) const { return step(step(x)); }
  virtual long join(Pair pair) const { return pair.low + pair.high; }
};
struct Named {
  virtual Pair name() const { return {1, 2}; }
};
struct Adder : Counter {
  int step(int x) const override { return x + 1; }
};
struct Scaler : Named, Counter {
  GLOBAL int *factor;
  int step(int x) const override { return x * *factor; }
  long join(Pair pair) const override { return pair.low *= pair.high; }
  Pair name() const override { return {*factor, 4}; }
};

APART static int apply(const Counter &counter, int x) { return counter.twice(x); }
APART static long join(const Counter &counter, const Named &named) { return counter.join(named.name()); }

static long negate(long x) { return -x; }
static long square(long x) { return x * x; }
static long (*const table[])(long) = {negate, square, nullptr};

APART static long sum(va_list list) {
  const int first = va_arg(list, int);
  const Pair pair = va_arg(list, Pair);
  return first + pair.low + pair.high + (long)va_arg(list, double);
}
APART static long sum_twice(int scale, ...) {
  va_list list, again;
  va_start(list, scale);
  va_copy(again, list);
  const long total = sum(list) * scale + sum(again);
  va_end(again);
  va_end(list);
  return total;
}

KERNEL void test(GLOBAL int *in, GLOBAL int *out) {
  Adder adder;
  Scaler scaler;
  Named named;
  scaler.factor = in + 2;
  for (int i = 0; i < 2; i++) {
    const Counter &counter = in[i] ? static_cast<Counter &>(scaler) : adder;
    *out++ = apply(counter, 5);
    *out++ = join(counter, in[i] ? scaler : named);
    *out++ = table[in[i]](7);
  }
  *out++ = table[in[2] - 1] == nullptr;
  *out++ = sum_twice(100, in[2], Pair{10, 20}, 4.0);
}
