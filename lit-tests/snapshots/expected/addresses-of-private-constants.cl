warning: @third is not exported: SPIR-V has no global variables in address space 0
warning: @by_table is not exported: it gives out the address of @odd, which is in address space 0
typedef uchar __attribute__((may_alias)) mem_uchar;
typedef uint __attribute__((may_alias)) mem_uint;
typedef ulong __attribute__((may_alias)) mem_ulong;

struct __attribute__((may_alias)) uchar_x1 {
  mem_uchar e[1];
};
struct __attribute__((may_alias)) uchar_x3 {
  mem_uchar e[3];
};
struct __attribute__((may_alias)) uint_x3 {
  mem_uint e[3];
};
struct __attribute__((may_alias)) uchar_x4 {
  mem_uchar e[4];
};
struct __attribute__((may_alias)) uint_x2 {
  mem_uint e[2];
};
struct __attribute__((may_alias)) ulong_x3 {
  mem_ulong e[3];
};
struct __attribute__((may_alias)) uint_x1 {
  mem_uint e[1];
};
struct __attribute__((may_alias, packed)) tuple {
  struct uchar_x1 f0;
  struct uchar_x3 f1;
  struct uint_x3 f2;
  struct uint_x3 f3;
  struct uchar_x4 f4;
  struct uint_x2 f5;
  struct ulong_x3 f6;
  struct uint_x1 f7;
};
struct __attribute__((may_alias)) uint_x6 {
  mem_uint e[6];
};

static uint only_reads(uint index);
static private mem_uint *by_table(uint index, private struct tuple *constants);
static void by_distance(private mem_ulong *result, uint offset, private struct tuple *constants);
static uint last_body(uint index, private struct tuple *constants);

uint last(uint index) {
  struct tuple v1 __attribute__((aligned(16)));
  private mem_uchar *v2 = (private mem_uchar *)&v1;
  private mem_uchar *v3 = &v2[4];
  private mem_uchar *v4 = &v2[16];
  private mem_uchar *v5 = &v2[0];
  struct ulong_x3 v6 = (struct ulong_x3){};
  v6.e[0] = (size_t)v3;
  struct ulong_x3 v7 = v6;
  v7.e[1] = (size_t)v4;
  struct ulong_x3 v8 = v7;
  v8.e[2] = (size_t)v5;
  private mem_uchar *v9 = &v2[32];
  ulong v10 = (ulong)v9;
  private mem_uchar *v11 = &v2[64];
  ulong v12 = (ulong)v11;
  ulong v13 = v10 - v12;
  uint v14 = (uint)v13;
  struct uint_x1 v15 = (struct uint_x1){};
  v15.e[0] = v14;
  struct tuple v16 = (struct tuple){};
  v16.f0 = (struct uchar_x1){{(uchar)5}};
  struct tuple v17 = v16;
  v17.f1 = (struct uchar_x3){};
  struct tuple v18 = v17;
  v18.f2 = (struct uint_x3){{11u, 12u, 13u}};
  struct tuple v19 = v18;
  v19.f3 = (struct uint_x3){{21u, 22u, 23u}};
  struct tuple v20 = v19;
  v20.f4 = (struct uchar_x4){};
  struct tuple v21 = v20;
  v21.f5 = (struct uint_x2){{31u, 32u}};
  struct tuple v22 = v21;
  v22.f6 = v8;
  struct tuple v23 = v22;
  v23.f7 = v15;
  v1 = v23;
  uint v24 = last_body(index, &v1);
  return v24;
}

static uint only_reads(uint index) {
  struct uint_x2 v1;
  v1 = (struct uint_x2){{7u, 8u}};
  mem_uint v2;
  v2 = 0u;
  uint unused = *(private volatile mem_uint *)&v2;
  private mem_uint *v3 = (private mem_uint *)&v1;
  private mem_uint *at = &v3[(int)index];
  uint value = *at;
  return value;
}

kernel void test(global mem_uint *in, global struct uint_x6 *out) {
  mem_ulong slot;
  struct tuple v1 __attribute__((aligned(16)));
  private mem_uchar *v2 = (private mem_uchar *)&v1;
  private mem_uchar *v3 = &v2[4];
  private mem_uchar *v4 = &v2[16];
  private mem_uchar *v5 = &v2[0];
  struct ulong_x3 v6 = (struct ulong_x3){};
  v6.e[0] = (size_t)v3;
  struct ulong_x3 v7 = v6;
  v7.e[1] = (size_t)v4;
  struct ulong_x3 v8 = v7;
  v8.e[2] = (size_t)v5;
  private mem_uchar *v9 = &v2[32];
  ulong v10 = (ulong)v9;
  private mem_uchar *v11 = &v2[64];
  ulong v12 = (ulong)v11;
  ulong v13 = v10 - v12;
  uint v14 = (uint)v13;
  struct uint_x1 v15 = (struct uint_x1){};
  v15.e[0] = v14;
  struct tuple v16 = (struct tuple){};
  v16.f0 = (struct uchar_x1){{(uchar)5}};
  struct tuple v17 = v16;
  v17.f1 = (struct uchar_x3){};
  struct tuple v18 = v17;
  v18.f2 = (struct uint_x3){{11u, 12u, 13u}};
  struct tuple v19 = v18;
  v19.f3 = (struct uint_x3){{21u, 22u, 23u}};
  struct tuple v20 = v19;
  v20.f4 = (struct uchar_x4){};
  struct tuple v21 = v20;
  v21.f5 = (struct uint_x2){{31u, 32u}};
  struct tuple v22 = v21;
  v22.f6 = v8;
  struct tuple v23 = v22;
  v23.f7 = v15;
  v1 = v23;
  uint zero = *in;
  global mem_uint *in1 = &in[1];
  uint one = *in1;
  private mem_uint *p0 = by_table(zero, &v1);
  private mem_uint *row1 = by_table(one, &v1);
  by_distance(&slot, zero, &v1);
  uint v3_1 = last_body(one, &v1);
  uint v5_1 = only_reads(one);
  private mem_uint *p1 = &row1[1];
  private mem_uint *row2 = (private mem_uint *)slot;
  private mem_uint *p2 = &row2[1];
  uint v0 = *p0;
  uint v1_1 = *p1;
  uint v2_1 = *p2;
  private mem_uint *v24 = (private mem_uint *)v3;
  bool same = p0 == v24;
  uint v4_1 = same ? 1u : 0u;
  struct uint_x6 r0 = (struct uint_x6){};
  r0.e[0] = v0;
  struct uint_x6 r1 = r0;
  r1.e[1] = v1_1;
  struct uint_x6 r2 = r1;
  r2.e[2] = v2_1;
  struct uint_x6 r3 = r2;
  r3.e[3] = v3_1;
  struct uint_x6 r4 = r3;
  r4.e[4] = v4_1;
  struct uint_x6 r5 = r4;
  r5.e[5] = v5_1;
  *out = r5;
}

static private mem_uint *by_table(uint index, private struct tuple *constants) {
  private mem_uchar *v1 = (private mem_uchar *)constants;
  private mem_uchar *v2 = &v1[40];
  private mem_ulong *v3 = (private mem_ulong *)v2;
  private mem_ulong *entry = &v3[(int)index];
  private mem_uint *address = (private mem_uint *)*entry;
  return address;
}

static void by_distance(private mem_ulong *result, uint offset, private struct tuple *constants) {
  private mem_uchar *v1 = (private mem_uchar *)constants;
  private mem_uchar *v2 = &v1[64];
  private mem_uchar *v3 = &v2[(int)offset];
  private mem_uint *v4 = (private mem_uint *)v3;
  uint v5 = *v4;
  private mem_uchar *address = &v2[(int)v5];
  private mem_ulong *v6 = result;
  *v6 = (size_t)address;
}

static uint last_body(uint index, private struct tuple *constants) {
  private mem_uint *row = by_table(index, constants);
  private mem_uint *at = &row[2];
  uint value = *at;
  return value;
}
