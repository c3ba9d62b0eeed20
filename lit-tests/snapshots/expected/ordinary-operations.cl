typedef uchar __attribute__((may_alias)) mem_uchar;
typedef uint __attribute__((may_alias)) mem_uint;
typedef uint2 __attribute__((may_alias)) mem_uint2;

struct __attribute__((may_alias)) tuple {
  mem_uint f0;
  mem_uint2 f1;
};
struct __attribute__((may_alias)) uint_x4 {
  mem_uint e[4];
};

bool scalars(uint a, uint b, float x, bool p, global mem_uchar *q) {
  float product = x * 2.0f;
  bool less = !(product >= x);
  bool differ = less ^ p;
  bool missing = q == (global mem_uchar *)0;
  bool both = differ & missing;
  return both;
}

struct tuple composites(uint4 v, uint i, struct tuple s) {
  uint fixed = v.s3;
  uint4 set = v;
  set.s0 = fixed;
  uint4 moved = set;
  moved[i] = fixed;
  uint2 pair = (uint2)(v.s1, moved.s0);
  struct tuple whole = s;
  whole.f1 = pair;
  return whole;
}

uint branches(ulong key) {
  uint count;
  switch (key) {
  case 0x100000001ul: { count = 0u; goto again; }
  default: goto end;
  }
again:;
  uint next = count + 1u;
  bool done = next == 9u;
  if (!done) { count = next; goto again; }
end:;
  return 0u;
}

void memory(global struct uint_x4 *from) {
  struct uint_x4 own __attribute__((aligned(16)));
  own = *from;
  private mem_uint *third = &own.e[2];
  uint value = *(private volatile mem_uint *)third;
}
