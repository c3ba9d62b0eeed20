#pragma OPENCL EXTENSION cl_khr_fp64 : enable

typedef double __attribute__((may_alias)) mem_double;
typedef float __attribute__((may_alias)) mem_float;
typedef uchar __attribute__((may_alias)) mem_uchar;
typedef uint __attribute__((may_alias)) mem_uint;
typedef ulong __attribute__((may_alias)) mem_ulong;
typedef ulong __attribute__((may_alias, aligned(4))) mem_ulong_align4;

struct __attribute__((may_alias)) tuple {
  mem_ulong f0;
};
struct __attribute__((may_alias)) ulong_x2 {
  mem_ulong e[2];
};

global mem_uint count = 0u;
global mem_float scale = 1.0f;
global struct ulong_x2 table = {{(size_t)&count, (size_t)&scale}};

void clear(global mem_double *p);

void through_memory(global mem_double *p, global mem_uchar *unused) {
  clear(p);
}

void clear(global mem_double *p) {
  *p = 0.0;
}

global mem_uint *edges(uint n) {
  global mem_uint *p;
  switch (n) {
  case 1u: goto block;
  case 2u: goto block;
  default: goto other;
  }
other:;
  p = &count;
  goto join;
block:;
  global mem_uint *v1 = (global mem_uint *)&scale;
  p = v1;
join:;
  return p;
}

ulong fields(struct tuple holder) {
  private mem_uchar *p = (private mem_uchar *)holder.f0;
  private mem_ulong *v1 = (private mem_ulong *)p;
  ulong value = *(private mem_ulong_align4 *)v1;
  return value;
}

void points_to_itself(void) {
  mem_ulong cell;
  private mem_ulong *v1 = &cell;
  *v1 = (size_t)&cell;
}
