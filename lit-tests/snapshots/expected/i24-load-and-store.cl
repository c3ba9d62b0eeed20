typedef uchar __attribute__((may_alias)) mem_uchar;
typedef uint __attribute__((may_alias)) mem_uint;
typedef ushort __attribute__((may_alias)) mem_ushort;

struct __attribute__((may_alias)) uint_x1 {
  mem_uint e[1];
};
struct __attribute__((may_alias)) uint_x3 {
  mem_uint e[3];
};

static void row(global mem_ushort *in, global mem_ushort *out);

static void row(global mem_ushort *in, global mem_ushort *out) {
  ushort v1 = *in;
  global mem_uchar *v2 = (global mem_uchar *)in;
  global mem_uchar *v3 = &v2[2];
  uchar v4 = *v3;
  uint v5 = (uint)v1;
  uint v6 = (uint)v4;
  uint v7 = v6 << 16u;
  uint v8 = v7 & 0xffffffu;
  uint v9 = v5 | v8;
  uint v10 = v9 + 3u;
  uint sum_zext = v10 & 0xffffffu;
  uint v11 = sum_zext << 8u;
  uint v12 = (int)v11 >> 8;
  uint v13 = (int)v12 >> 4;
  uint v14 = v13 & 0xffffffu;
  ushort v15 = (ushort)sum_zext;
  uint v16 = sum_zext >> 16u;
  uchar v17 = (uchar)v16;
  *out = v15;
  global mem_uchar *v18 = (global mem_uchar *)out;
  global mem_uchar *v19 = &v18[2];
  *v19 = v17;
  uint v20 = v14 << 8u;
  uint shifted_sext = (int)v20 >> 8;
  global mem_uint *v21 = (global mem_uint *)out;
  global mem_uint *out1 = &v21[1];
  *out1 = shifted_sext;
  global mem_uint *out2 = &v21[2];
  *out2 = sum_zext;
}

kernel void test(global struct uint_x1 *in, global struct uint_x3 *out) {
  ulong i;
  i = 0ul;
loop:;
  global struct uint_x1 *src = &in[(long)i];
  global struct uint_x3 *dst = &out[(long)i];
  global mem_ushort *v1 = (global mem_ushort *)src;
  global mem_ushort *v2 = (global mem_ushort *)dst;
  row(v1, v2);
  ulong next = i + 1ul;
  bool more = next < 3ul;
  if (more) { i = next; goto loop; }
}
