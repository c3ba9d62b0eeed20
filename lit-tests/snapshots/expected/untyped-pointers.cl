typedef uint __attribute__((may_alias)) mem_uint;
typedef ulong __attribute__((may_alias)) mem_ulong;

struct __attribute__((may_alias)) node {
  mem_ulong f0;
  mem_uint f1;
};
struct __attribute__((may_alias)) uint_x4 {
  mem_uint e[4];
};

uint key(struct node copy);

uint key(struct node copy) {
  private mem_uint *field = &copy.f1;
  uint key_1 = *field;
  return key_1;
}

kernel void choose(global mem_uint *out, uint which) {
  private struct uint_x4 *chosen;
  struct node local_;
  struct uint_x4 table;
  table = (struct uint_x4){};
  uint key_1 = key(local_);
  bool first = which == key_1;
  if (!first) { chosen = &table; goto join; }
  private struct uint_x4 *v1 = (private struct uint_x4 *)&local_;
  chosen = v1;
join:;
  private mem_uint *v2 = (private mem_uint *)chosen;
  uint value = *v2;
  *out = value;
  uint2 pair = as_uint2(vload2(1ul, (global int *)out));
  prefetch((global int *)out, 3ul);
}
