typedef uchar __attribute__((may_alias)) mem_uchar;
typedef uint __attribute__((may_alias)) mem_uint;

struct __attribute__((may_alias)) uint_x2 {
  mem_uint e[2];
};
struct __attribute__((may_alias)) uint_x3 {
  mem_uint e[3];
};

static void row(global mem_uchar *in, global mem_uchar *out);
static void spirv_rs_llvm_memset_p1_i64(global mem_uchar *v1, uchar v2, ulong v3, bool v4);

static void row(global mem_uchar *in, global mem_uchar *out) {
  uchar value = *in;
  global mem_uint *v1 = (global mem_uint *)in;
  global mem_uint *in1 = &v1[1];
  uint n = *in1;
  ulong length_ = (ulong)n;
  global mem_uchar *to = &out[1];
  spirv_rs_llvm_memset_p1_i64(to, value, length_, false);
}

kernel void test(global struct uint_x2 *in, global struct uint_x3 *out) {
  ulong i;
  i = 0ul;
loop:;
  global struct uint_x2 *src = &in[(long)i];
  global struct uint_x3 *dst = &out[(long)i];
  global mem_uchar *v1 = (global mem_uchar *)src;
  global mem_uchar *v2 = (global mem_uchar *)dst;
  row(v1, v2);
  ulong next = i + 1ul;
  bool more = next < 4ul;
  if (more) { i = next; goto loop; }
}

static void spirv_rs_llvm_memset_p1_i64(global mem_uchar *v1, uchar v2, ulong v3, bool v4) {
  ulong v5;
  bool v6 = 0ul == v3;
  if (v6) goto done;
  v5 = 0ul;
loop:;
  global mem_uchar *v7 = &v1[(long)v5];
  *v7 = v2;
  ulong v8 = v5 + 1ul;
  bool v9 = v8 < v3;
  if (v9) { v5 = v8; goto loop; }
done:;
}
