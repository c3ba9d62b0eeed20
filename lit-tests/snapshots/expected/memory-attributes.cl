typedef float __attribute__((may_alias)) mem_float;
typedef uchar __attribute__((may_alias)) mem_uchar;
typedef uint __attribute__((may_alias)) mem_uint;

struct __attribute__((may_alias)) uint_x64 {
  mem_uint e[64];
};
struct __attribute__((may_alias)) tuple {
  mem_uint f0;
  mem_float f1;
};

global mem_uint table = 7u;

kernel void attributes(void) {
  struct uint_x64 buffer;
  struct tuple pair __attribute__((aligned(8)));
  private mem_float *field = &pair.f1;
  private mem_uchar *v1 = (private mem_uchar *)field;
  private mem_float *v2 = (private mem_float *)v1;
  *v2 = 1.0f;
}
