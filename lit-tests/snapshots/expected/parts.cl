typedef float __attribute__((may_alias)) mem_float;
typedef uint __attribute__((may_alias)) mem_uint;
typedef ushort __attribute__((may_alias)) mem_ushort;

struct __attribute__((may_alias)) Ray_part0 {
  mem_ushort f0;
  mem_ushort f1;
};
struct __attribute__((may_alias)) Hit_part0 {
  mem_float f0;
  mem_float f1;
};
struct __attribute__((may_alias)) float_x3 {
  mem_float e[3];
};
struct __attribute__((may_alias)) Ray_part1 {
  struct Hit_part0 f0;
  struct float_x3 f1;
};
struct __attribute__((may_alias)) uint_x2 {
  mem_uint e[2];
};

void members(uint n) {
  struct Ray_part0 ray_part0 __attribute__((aligned(8)));
  struct Ray_part1 ray_part1 __attribute__((aligned(8)));
  private struct Hit_part0 *hit_part0 = &ray_part1.f0;
  private mem_ushort *hit_part1 = &ray_part0.f1;
  private mem_float *far = &hit_part0[0].f1;
  *far = 1.0f;
  *hit_part1 = (ushort)2;
  private mem_float *lane = &ray_part1.f1.e[(int)n];
  *lane = 3.0f;
}

float alignment(void) {
  struct Hit_part0 hit_part0 __attribute__((aligned(8)));
  private mem_float *far = &hit_part0.f1;
  float value = *far;
  return value;
}

void lifetime(void) {
  struct Hit_part0 hit_part0 __attribute__((aligned(8)));
  mem_ushort hit_part1 __attribute__((aligned(8)));
}

uint leading_bytes(void) {
  struct uint_x2 pair_part0 __attribute__((aligned(8)));
  ulong address = (ulong)&pair_part0;
  ulong second = address | 4ul;
  private mem_uint *pointer = (private mem_uint *)second;
  uint value = *pointer;
  return value;
}
