// RUN: %translate_cuda_O2
// RUN: %if opencl %{ %run %t.spv library f32=2.5 i32=-2 f32[20] i32[24] | FileCheck %s %}
// RUN: %if opencl %{ %run %t.cl library f32=2.5 i32=-2 f32[20] i32[24] | FileCheck %s %}

// CHECK: arg2: 10.0 0.625 0.5 2.0 1.0 2.0 6.25 0.5 7.0 0.5 1.0 0.0 0.5 4.294967e+09 2.5 0.4 -0.5 3.5 42.0 2.5
// CHECK: arg3: 2 2 3 -3 0 2147483647 3 31 0 2 2147483647 -1 1 -6 50331642 -2 3 9 16909060 16640 1074003968 1 1 1

LIBRARY float __nv_ldexpf(float, int), __nv_frexpf(float, int *), __nv_modff(float, float *), __nv_saturatef(float),
    __nv_nearbyintf(float), __nv_powif(float, int), __nv_rcbrtf(float), __nv_norm3df(float, float, float),
    __nv_normcdff(float), __nv_uint2float_rz(unsigned), __nv_half2float(unsigned short), __nv_frcp_rn(float),
    __nv_remquof(float, float, int *), __nv_fast_exp10f(float);
LIBRARY double __nv_fma_rn(double, double, double), __nv_hiloint2double(int, int);
LIBRARY void __nv_sincospif(float, float *, float *);
LIBRARY int __nv_float2int_rn(float), __nv_float2int_ru(float), __nv_float2int_rd(float), __nv_float2uint_rz(float),
    __nv_popc(int), __nv_clzll(long long), __nv_ffs(int), __nv_brev(int), __nv_mulhi(int, int), __nv_umulhi(int, int),
    __nv_mul24(int, int), __nv_umul24(int, int), __nv_min(int, int), __nv_umin(int, int), __nv_sad(int, int, int),
    __nv_byte_perm(int, int, int), __nv_double2hiint(double), __nv_finitef(float), __nv_signbitd(double);
LIBRARY long long __nv_llroundf(float);
LIBRARY unsigned short __nv_float2half_rn(float);

// A function that the module defines is its own, whatever its name.
OUT_OF_LINE float exp(float x) { return x + 39.5f; }
__device__ float fabs(float);

KERNEL library(float x, int n, float *f, int *i) {
  *f++ = __nv_ldexpf(x, -n);
  *f++ = __nv_frexpf(x, i++);
  f[0] = __nv_modff(x, f + 1), f += 2;
  *f++ = __nv_saturatef(x);
  *f++ = __nv_nearbyintf(x);
  *f++ = __nv_powif(x, -n);
  *f++ = __nv_rcbrtf(x + 5.5f);
  *f++ = __nv_nearbyintf(__nv_norm3df(n, 3, 6));
  *f++ = __nv_normcdff(x - 2.5f);
  __nv_sincospif(x, f, f + 1), f[1] = fabs(f[1]), f += 2;
  *f++ = __nv_remquof(x, 1, (int *)f + 1);
  *f++ = __nv_uint2float_rz(n);
  *f++ = __nv_half2float(0x4102 + n);
  *f++ = __nv_nearbyintf(10 * __nv_frcp_rn(x)) == 4 ? 0.4f : 0;
  *f++ = __nv_fma_rn(x, 1, n - 1);
  *f++ = __nv_fast_exp10f(0) + x;
  *f++ = exp(x);
  *f++ = __nv_hiloint2double(0x40040002 + n, 0);

  *i++ = __nv_float2int_rn(x);
  *i++ = __nv_float2int_ru(x);
  *i++ = __nv_float2int_rd(-x);
  *i++ = __nv_float2uint_rz(-x);
  *i++ = __nv_float2int_rn(x * 1e20f);
  *i++ = __nv_llroundf(x);
  *i++ = __nv_popc(n);
  *i++ = __nv_clzll(n);
  *i++ = __nv_ffs(n);
  *i++ = __nv_brev(n);
  *i++ = __nv_mulhi(n, 2);
  *i++ = __nv_umulhi(n, 2);
  *i++ = __nv_mul24(n, 0x1000003);
  *i++ = __nv_umul24(n, 3);
  *i++ = __nv_min(n, 3);
  *i++ = __nv_umin(n, 3);
  *i++ = __nv_sad(n, 3, 4);
  *i++ = __nv_byte_perm(0x04030201, n, 0x0123);
  *i++ = __nv_float2half_rn(x);
  *i++ = __nv_double2hiint(x);
  *i++ = __nv_finitef(x);
  *i++ = __nv_signbitd(-x);
  *i++ = __nv_ffs(n + 2) == 0;
}
