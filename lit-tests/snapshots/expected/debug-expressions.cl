typedef uint __attribute__((may_alias)) mem_uint;

struct __attribute__((may_alias)) uint_x2 {
  mem_uint e[2];
};

uint f(uint a, uint b, bool c) {
  uint result;
  struct uint_x2 pair;
  private mem_uint *second = &pair.e[1];
  *second = a;
  if (!c) { result = 0u; goto end; }
  uint sum = a + b;
  result = sum;
end:;
  return result;
}
