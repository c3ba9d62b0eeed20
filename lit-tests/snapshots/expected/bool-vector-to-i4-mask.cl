typedef uint __attribute__((may_alias)) mem_uint;
typedef uint4 __attribute__((may_alias)) mem_uint4;
typedef uint4 __attribute__((may_alias, aligned(4))) mem_uint4_align4;

struct __attribute__((may_alias)) uint_x4 {
  mem_uint e[4];
};
struct __attribute__((may_alias)) uint_x2 {
  mem_uint e[2];
};

static void row(global mem_uint4 *in, global mem_uint *out);

static void row(global mem_uint4 *in, global mem_uint *out) {
  uint4 v = *(global mem_uint4_align4 *)in;
  char4 over = convert_char4(v > (uint4)(5u));
  bool v1 = over.s0;
  uchar v2 = v1 ? (uchar)1 : (uchar)0;
  bool v3 = over.s1;
  uchar v4 = v3 ? (uchar)1 : (uchar)0;
  uchar v5 = v4 << (uchar)1;
  uchar v6 = v5 & (uchar)15;
  uchar v7 = v2 | v6;
  bool v8 = over.s2;
  uchar v9 = v8 ? (uchar)1 : (uchar)0;
  uchar v10 = v9 << (uchar)2;
  uchar v11 = v10 & (uchar)15;
  uchar v12 = v7 | v11;
  bool v13 = over.s3;
  uchar v14 = v13 ? (uchar)1 : (uchar)0;
  uchar v15 = v14 << (uchar)3;
  uchar v16 = v15 & (uchar)15;
  uchar v17 = v12 | v16;
  bool all_ = v17 == (uchar)15;
  uint mask_zext = (uint)v17;
  *out = mask_zext;
  uint all_zext = all_ ? 1u : 0u;
  global mem_uint *out1 = &out[1];
  *out1 = all_zext;
}

kernel void test(global struct uint_x4 *in, global struct uint_x2 *out) {
  ulong i;
  i = 0ul;
loop:;
  global struct uint_x4 *src = &in[(long)i];
  global struct uint_x2 *dst = &out[(long)i];
  global mem_uint4 *v1 = (global mem_uint4 *)src;
  global mem_uint *v2 = (global mem_uint *)dst;
  row(v1, v2);
  ulong next = i + 1ul;
  bool more = next < 4ul;
  if (more) { i = next; goto loop; }
}
