typedef float2 __attribute__((may_alias)) mem_float2;
typedef uint __attribute__((may_alias)) mem_uint;

__attribute__((reqd_work_group_size(8, 4, 1)))
__attribute__((work_group_size_hint(2, 1, 1)))
__attribute__((intel_reqd_sub_group_size(16)))
kernel void described(global mem_float2 *restrict v1, local mem_uint *v2, write_only image2d_t v3, sampler_t v4, uchar v5) {
  uint v6 = *(local volatile mem_uint *)v2;
  float v7 = (float)v6;
  float2 v8 = (float2)(0);
  v8.s0 = v7;
  float v9 = (float)v5;
  float2 v10 = v8;
  v10.s1 = v9;
  *v1 = v10;
}

void described_1(global mem_float2 *restrict v1, local mem_uint *v2, write_only image2d_t v3, sampler_t v4, uchar v5) {
  uint v6 = *(local volatile mem_uint *)v2;
  float v7 = (float)v6;
  float2 v8 = (float2)(0);
  v8.s0 = v7;
  float v9 = (float)v5;
  float2 v10 = v8;
  v10.s1 = v9;
  *v1 = v10;
}
