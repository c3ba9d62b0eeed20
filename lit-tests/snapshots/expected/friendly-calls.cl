#pragma OPENCL EXTENSION cl_khr_fp16 : enable

typedef half __attribute__((may_alias)) mem_half;
typedef uint __attribute__((may_alias)) mem_uint;

struct __attribute__((may_alias)) pair {
  mem_uint f0;
  mem_uint f1;
};
struct __attribute__((may_alias)) half_ {
  mem_half f0;
};

void calls(private struct pair *out, float2 v, uint n, ulong axis) {
  uint v1 = (uint)axis;
  uint2 v2 = as_uint2(isnan(v));
  uint v3 = n * 42u;
  uint v4 = mul_hi(n, 42u);
  struct pair v5 = (struct pair){};
  v5.f0 = v3;
  struct pair v6 = v5;
  v6.f1 = v4;
  *out = v6;
}

void wrapped(private struct half_ *result, private struct half_ *value) {
  struct half_ v1 = *value;
  half v2 = v1.f0;
  half v3 = sub_group_shuffle(v2, 1u);
  struct half_ v4 = v1;
  v4.f0 = v3;
  *result = v4;
}
