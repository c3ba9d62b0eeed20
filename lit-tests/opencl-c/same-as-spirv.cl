// Each kernel gives the same bits as SPIR-V, as OpenCL C written from its IR, and as OpenCL C written from its SPIR-V.
// REQUIRES: opencl
// DEFINE: %{all} = for module in %t.spv %t.ir.cl %t.spv.cl; do { \
// DEFINE:   %run $module integers --items 4 i32:-7,65535,-2147483648,300 i32[32] && \
// DEFINE:   %run $module floats --items 4 --hex f32:-2.5,nan,0.1,1e30 f32[16] i32[16] && \
// DEFINE:   %run $module memory --items 4 --group 4 u8:1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20 i32[4] f32[13] i32[1]; \
// DEFINE:   } > $module.out || exit 1; done
// DEFINE: %{compare} = llvm-spirv %t.bc -o %t.spv && llvm-spirv-rs --emit=opencl-c %t.bc -o %t.ir.cl && \
// DEFINE:   llvm-spirv-rs --emit=opencl-c -r %t.spv -o %t.spv.cl && %{all} && \
// DEFINE:   diff %t.spv.out %t.ir.cl.out && diff %t.spv.out %t.spv.cl.out && FileCheck %s < %t.spv.out
// RUN: %clang_cl -O0 %s -o %t.bc && %{compare}
// RUN: %clang_cl -O2 %s -o %t.bc && %{compare}

// CHECK: arg1: -2 -1 49 -2 536870911
// CHECK: arg3: 34

kernel void integers(global const int *in, global int *out) {
  int x = in[get_global_id(0)];
  out += 8 * get_global_id(0);
  out[0] = x / 3;
  out[1] = x % 3;
  out[2] = (ushort)((uint)(ushort)x * (ushort)x);
  out[3] = (char)x >> 2;
  out[4] = (uint)x >> 3;
  int4 lanes = (int4)(x, x >> 1, 5, -5);
  int4 chosen = lanes < 0 ? lanes.wzyx / 2 : max(lanes, 7);
  out[5] = chosen.x ^ chosen.y ^ chosen.z ^ chosen[x & 3];
  int a = 1, b = 2;
  for (int i = x & 7; i > 0; i--) {
    int swapped = a;
    a = b, b = swapped;
  }
  out[6] = 10 * a + b;
  switch (x & 7) {
  case 1: out[7] = rotate(x, 5); break;
  case 4: out[7] = mul_hi(x, 1 << 30); break;
  default: out[7] = __builtin_bitreverse32(x) + convert_uchar_sat(x);
  }
}

kernel void floats(global const float *in, global float4 *out, global int4 *tests) {
  float x = in[get_global_id(0)], whole;
  float4 lanes = (float4)(x, -x, 0.1f, INFINITY);
  float part = isnan(x) ? 0 : modf(x, &whole);
  out[get_global_id(0)] = (float4)(part, isnan(x) ? 1e-40f : (float)(x * 0.3), fmin(lanes.yw, 3.0f));
  tests[get_global_id(0)] = (!(lanes < 0.1f) & 1) | ((lanes != x) & 2) | convert_int4_sat(lanes) << 2;
}

typedef struct __attribute__((packed)) {
  uchar tag;
  uint value;
} Record;

constant short weights[2][2] = {{1, -2}, {3, -4}};

kernel void memory(global const Record *records, global int *out, global float *triples, global int *total) {
  local uint shared[4];
  size_t i = get_local_id(0);
  Record copy = records[i];
  shared[i] = copy.value;
  barrier(CLK_LOCAL_MEM_FENCE);
  out[i] = (shared[3 - i] >> 8) * weights[i / 2][i % 2];
  vstore3((float3)(i, copy.tag, -1), i, triples);
  atomic_add(total, copy.tag);
}
