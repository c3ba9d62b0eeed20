typedef uchar __attribute__((may_alias)) mem_uchar;
typedef uint __attribute__((may_alias)) mem_uint;
typedef ulong __attribute__((may_alias)) mem_ulong;

struct __attribute__((may_alias)) Node {
  mem_uint f0;
  mem_ulong f1;
};
struct __attribute__((may_alias)) Pair {
  mem_uint f0;
  mem_uint f1;
};

static uint fetch_x_device(global mem_uchar *this);

static uint fetch_x_device(global mem_uchar *this) {
  ulong v1 = get_local_id(0u);
  uint x = (uint)v1;
  return x;
}

kernel void reads(struct Node node) {
  private mem_ulong *field = &node.f1;
  ulong v1 = *field;
  generic mem_uint *next = (generic mem_uint *)v1;
  *next = 1u;
}

kernel void changes(struct Pair pair, uchar add, global mem_uint *out) {
  struct Pair v1;
  bool v2 = add != (uchar)0;
  v1 = pair;
  uint thread = fetch_x_device((global mem_uchar *)0);
  private mem_uint *v3 = (private mem_uint *)&v1;
  uint first = *(private volatile mem_uint *)v3;
  uint more = first + thread;
  private mem_uint *v4 = (private mem_uint *)&v1;
  *(private volatile mem_uint *)v4 = more;
  private mem_uint *field = &v1.f1;
  uint second = *field;
  uint extra = v2 ? second : 0u;
  uint sum = more + extra;
  global mem_uint *slot = &out[(int)thread];
  *slot = sum;
}
