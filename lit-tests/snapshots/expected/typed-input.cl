typedef float4 __attribute__((may_alias)) mem_float4;
typedef ulong __attribute__((may_alias)) mem_ulong;

struct __attribute__((may_alias)) Even {
  mem_ulong f0;
  mem_ulong f1;
};

kernel void chain(global struct Even *head, local mem_float4 *scratch) {
}
