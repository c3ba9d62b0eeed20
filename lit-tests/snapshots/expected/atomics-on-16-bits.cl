#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#pragma OPENCL FP_CONTRACT OFF

typedef uchar __attribute__((may_alias)) mem_uchar;
typedef uint __attribute__((may_alias)) mem_uint;
typedef ushort __attribute__((may_alias)) mem_ushort;

struct __attribute__((may_alias)) tuple {
  mem_ushort f0;
  mem_uchar f1;
};

constant mem_ushort seven = (ushort)7;

static ushort atomic_cmpxchg_seqcst_monotonic_crossdevice_p1_i(global mem_uchar *v1, ushort v2, ushort v3);
static ushort atomic_add_seqcst_crossdevice_p1_i16(global mem_ushort *v1, ushort v2);
static ushort atomic_cmpxchg_monotonic_monotonic_crossdevice_p(global mem_uchar *v1, ushort v2, ushort v3);
static half atomic_fadd_monotonic_crossdevice_p1_f16(global mem_ushort *v1, half v2);
static ushort atomic_cmpxchg_acqrel_acquire_crossdevice_p1_i16(global mem_ushort *v1, ushort v2, ushort v3);
static ushort atomic_cmpxchg_release_monotonic_crossdevice_p1_(global mem_uchar *v1, ushort v2, ushort v3);
static ushort atomic_xchg_release_crossdevice_p1_i16(global mem_ushort *v1, ushort v2);

kernel void test(global mem_ushort *words, global mem_ushort *out) {
  global mem_ushort *high = &words[1];
  atomic_work_item_fence(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE, memory_order_release, memory_scope_work_group);
  ushort old = atomic_add_seqcst_crossdevice_p1_i16(high, (ushort)3);
  atomic_work_item_fence(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE, memory_order_acquire, memory_scope_work_group);
  global mem_ushort *low = &words[2];
  half one = atomic_fadd_monotonic_crossdevice_p1_f16(low, (half)2.0f);
  global mem_ushort *last = &words[5];
  atomic_work_item_fence(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE, memory_order_release, memory_scope_work_group);
  ushort v1 = atomic_cmpxchg_acqrel_acquire_crossdevice_p1_i16(last, (ushort)13107, (ushort)9);
  bool v2 = v1 == (ushort)13107;
  struct tuple v3 = (struct tuple){};
  v3.f0 = v1;
  struct tuple pair = v3;
  pair.f1 = v2;
  atomic_work_item_fence(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE, memory_order_acquire, memory_scope_work_group);
  ushort seen = pair.f0;
  ushort constant_ = seven;
  atomic_work_item_fence(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE, memory_order_release, memory_scope_work_group);
  ushort v4 = atomic_xchg_release_crossdevice_p1_i16(out, old);
  global mem_ushort *out1 = &out[1];
  atomic_work_item_fence(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE, memory_order_release, memory_scope_work_group);
  ushort v5 = as_ushort(one);
  ushort v6 = atomic_xchg_release_crossdevice_p1_i16(out1, v5);
  global mem_ushort *out2 = &out[2];
  *out2 = seen;
  global mem_ushort *out3 = &out[3];
  *out3 = constant_;
}

static ushort atomic_cmpxchg_seqcst_monotonic_crossdevice_p1_i(global mem_uchar *v1, ushort v2, ushort v3) {
  uint v4;
  mem_uint expected;
  ulong v5 = (ulong)v1;
  ulong v6 = v5 & 3ul;
  ulong v7 = 0ul - v6;
  global mem_uchar *v8 = &v1[(long)v7];
  uint v9 = (uint)v6;
  uint v10 = v9 * 8u;
  uint v11 = 65535u << v10;
  uint v12 = (uint)v2;
  uint v13 = v12 << v10;
  uint v14 = (uint)v3;
  uint v15 = v14 << v10;
  uint v16 = v11 ^ -1u;
  uint v17 = atomic_load_explicit((global atomic_int *)v8, memory_order_relaxed, memory_scope_all_svm_devices);
  v4 = v17;
loop:;
  uint v18 = v4 & v16;
  uint v19 = v18 | v13;
  uint v20 = v18 | v15;
  expected = v19;
  generic mem_uint *expected_as = (generic mem_uint *)&expected;
  bool v21 = atomic_compare_exchange_strong_explicit((global atomic_int *)v8, (private int *)&expected, (int)v20, memory_order_seq_cst, memory_order_relaxed, memory_scope_all_svm_devices);
  uint v22 = *expected_as;
  uint v23 = v22 & v16;
  bool v24 = v23 != v18;
  if (v24) { v4 = v22; goto loop; }
  uint v25 = v22 >> v10;
  ushort v26 = (ushort)v25;
  return v26;
}

static ushort atomic_add_seqcst_crossdevice_p1_i16(global mem_ushort *v1, ushort v2) {
  ushort v3;
  ulong v4 = (ulong)v1;
  ulong v5 = v4 & 3ul;
  ulong v6 = 0ul - v5;
  global mem_uchar *v7 = (global mem_uchar *)v1;
  global mem_uchar *v8 = &v7[(long)v6];
  uint v9 = (uint)v5;
  uint v10 = v9 * 8u;
  uint v11 = atomic_load_explicit((global atomic_int *)v8, memory_order_relaxed, memory_scope_all_svm_devices);
  uint v12 = v11 >> v10;
  ushort v13 = (ushort)v12;
  v3 = v13;
loop:;
  ushort v14 = v3 + v2;
  global mem_uchar *v15 = (global mem_uchar *)v1;
  ushort v16 = atomic_cmpxchg_seqcst_monotonic_crossdevice_p1_i(v15, v3, v14);
  bool v17 = v16 != v3;
  if (v17) { v3 = v16; goto loop; }
  return v16;
}

static ushort atomic_cmpxchg_monotonic_monotonic_crossdevice_p(global mem_uchar *v1, ushort v2, ushort v3) {
  uint v4;
  mem_uint expected;
  ulong v5 = (ulong)v1;
  ulong v6 = v5 & 3ul;
  ulong v7 = 0ul - v6;
  global mem_uchar *v8 = &v1[(long)v7];
  uint v9 = (uint)v6;
  uint v10 = v9 * 8u;
  uint v11 = 65535u << v10;
  uint v12 = (uint)v2;
  uint v13 = v12 << v10;
  uint v14 = (uint)v3;
  uint v15 = v14 << v10;
  uint v16 = v11 ^ -1u;
  uint v17 = atomic_load_explicit((global atomic_int *)v8, memory_order_relaxed, memory_scope_all_svm_devices);
  v4 = v17;
loop:;
  uint v18 = v4 & v16;
  uint v19 = v18 | v13;
  uint v20 = v18 | v15;
  expected = v19;
  generic mem_uint *expected_as = (generic mem_uint *)&expected;
  bool v21 = atomic_compare_exchange_strong_explicit((global atomic_int *)v8, (private int *)&expected, (int)v20, memory_order_relaxed, memory_order_relaxed, memory_scope_all_svm_devices);
  uint v22 = *expected_as;
  uint v23 = v22 & v16;
  bool v24 = v23 != v18;
  if (v24) { v4 = v22; goto loop; }
  uint v25 = v22 >> v10;
  ushort v26 = (ushort)v25;
  return v26;
}

static half atomic_fadd_monotonic_crossdevice_p1_f16(global mem_ushort *v1, half v2) {
  ushort v3;
  ulong v4 = (ulong)v1;
  ulong v5 = v4 & 3ul;
  ulong v6 = 0ul - v5;
  global mem_uchar *v7 = (global mem_uchar *)v1;
  global mem_uchar *v8 = &v7[(long)v6];
  uint v9 = (uint)v5;
  uint v10 = v9 * 8u;
  uint v11 = atomic_load_explicit((global atomic_int *)v8, memory_order_relaxed, memory_scope_all_svm_devices);
  uint v12 = v11 >> v10;
  ushort v13 = (ushort)v12;
  v3 = v13;
loop:;
  half v14 = as_half(v3);
  half v15 = v14 + v2;
  ushort v16 = as_ushort(v15);
  global mem_uchar *v17 = (global mem_uchar *)v1;
  ushort v18 = atomic_cmpxchg_monotonic_monotonic_crossdevice_p(v17, v3, v16);
  bool v19 = v18 != v3;
  if (v19) { v3 = v18; goto loop; }
  half v20 = as_half(v18);
  return v20;
}

static ushort atomic_cmpxchg_acqrel_acquire_crossdevice_p1_i16(global mem_ushort *v1, ushort v2, ushort v3) {
  uint v4;
  mem_uint expected;
  ulong v5 = (ulong)v1;
  ulong v6 = v5 & 3ul;
  ulong v7 = 0ul - v6;
  global mem_uchar *v8 = (global mem_uchar *)v1;
  global mem_uchar *v9 = &v8[(long)v7];
  uint v10 = (uint)v6;
  uint v11 = v10 * 8u;
  uint v12 = 65535u << v11;
  uint v13 = (uint)v2;
  uint v14 = v13 << v11;
  uint v15 = (uint)v3;
  uint v16 = v15 << v11;
  uint v17 = v12 ^ -1u;
  uint v18 = atomic_load_explicit((global atomic_int *)v9, memory_order_relaxed, memory_scope_all_svm_devices);
  v4 = v18;
loop:;
  uint v19 = v4 & v17;
  uint v20 = v19 | v14;
  uint v21 = v19 | v16;
  expected = v20;
  generic mem_uint *expected_as = (generic mem_uint *)&expected;
  bool v22 = atomic_compare_exchange_strong_explicit((global atomic_int *)v9, (private int *)&expected, (int)v21, memory_order_acq_rel, memory_order_acquire, memory_scope_all_svm_devices);
  uint v23 = *expected_as;
  uint v24 = v23 & v17;
  bool v25 = v24 != v19;
  if (v25) { v4 = v23; goto loop; }
  uint v26 = v23 >> v11;
  ushort v27 = (ushort)v26;
  return v27;
}

static ushort atomic_cmpxchg_release_monotonic_crossdevice_p1_(global mem_uchar *v1, ushort v2, ushort v3) {
  uint v4;
  mem_uint expected;
  ulong v5 = (ulong)v1;
  ulong v6 = v5 & 3ul;
  ulong v7 = 0ul - v6;
  global mem_uchar *v8 = &v1[(long)v7];
  uint v9 = (uint)v6;
  uint v10 = v9 * 8u;
  uint v11 = 65535u << v10;
  uint v12 = (uint)v2;
  uint v13 = v12 << v10;
  uint v14 = (uint)v3;
  uint v15 = v14 << v10;
  uint v16 = v11 ^ -1u;
  uint v17 = atomic_load_explicit((global atomic_int *)v8, memory_order_relaxed, memory_scope_all_svm_devices);
  v4 = v17;
loop:;
  uint v18 = v4 & v16;
  uint v19 = v18 | v13;
  uint v20 = v18 | v15;
  expected = v19;
  generic mem_uint *expected_as = (generic mem_uint *)&expected;
  bool v21 = atomic_compare_exchange_strong_explicit((global atomic_int *)v8, (private int *)&expected, (int)v20, memory_order_release, memory_order_relaxed, memory_scope_all_svm_devices);
  uint v22 = *expected_as;
  uint v23 = v22 & v16;
  bool v24 = v23 != v18;
  if (v24) { v4 = v22; goto loop; }
  uint v25 = v22 >> v10;
  ushort v26 = (ushort)v25;
  return v26;
}

static ushort atomic_xchg_release_crossdevice_p1_i16(global mem_ushort *v1, ushort v2) {
  ushort v3;
  ulong v4 = (ulong)v1;
  ulong v5 = v4 & 3ul;
  ulong v6 = 0ul - v5;
  global mem_uchar *v7 = (global mem_uchar *)v1;
  global mem_uchar *v8 = &v7[(long)v6];
  uint v9 = (uint)v5;
  uint v10 = v9 * 8u;
  uint v11 = atomic_load_explicit((global atomic_int *)v8, memory_order_relaxed, memory_scope_all_svm_devices);
  uint v12 = v11 >> v10;
  ushort v13 = (ushort)v12;
  v3 = v13;
loop:;
  global mem_uchar *v14 = (global mem_uchar *)v1;
  ushort v15 = atomic_cmpxchg_release_monotonic_crossdevice_p1_(v14, v3, v2);
  bool v16 = v15 != v3;
  if (v16) { v3 = v15; goto loop; }
  return v15;
}
