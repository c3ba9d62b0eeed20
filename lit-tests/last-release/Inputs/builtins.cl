constant float weights[4] = {0.5f, 1.0f, 2.0f, -1.0f};

kernel __attribute__((reqd_work_group_size(1, 1, 1))) void blend(global float *data, global long *results) {
  float4 four = vload4(0, data);
  vstore4(fma(sqrt(four), vload4(0, weights), (float4)(1.0f)), 0, data);
  results[0] = convert_uchar_sat(four.w * 100.0f);
  results[1] = clz((uint)four.z);
  results[2] = mul_hi((ulong)four.y << 40, 3UL << 40) + 0x100000000;
}
