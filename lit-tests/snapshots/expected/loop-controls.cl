typedef uint __attribute__((may_alias)) mem_uint;

struct __attribute__((may_alias)) uint_x16 {
  mem_uint e[16];
};

kernel void loops(void) {
  uint i;
  struct uint_x16 cells;
  i = 0u;
counted:;
  private mem_uint *cell = &cells.e[(int)i];
  *cell = i;
  uint next = i + 1u;
  bool more = next < 16u;
  if (more) { i = next; goto counted; }
forever:;
  goto forever;
}
