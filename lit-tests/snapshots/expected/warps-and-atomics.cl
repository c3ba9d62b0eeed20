typedef uchar __attribute__((may_alias)) mem_uchar;
typedef uint __attribute__((may_alias)) mem_uint;

static uint neighbour(uint v1);
static uint atomic_uincwrap_monotonic_device_p1_i32(global mem_uchar *v1, uint v2);
static float atomic_fadd_monotonic_device_p1_f32(global mem_uint *v1, float v2);

static uint neighbour(uint v1) {
  uint v2 = get_sub_group_local_id();
  uint v3 = v2 ^ 1u;
  bool v4 = (int)v3 <= 31;
  uint v5 = v4 ? v3 : v2;
  uint v6 = sub_group_shuffle((int)v1, v5);
  return v6;
}

__attribute__((intel_reqd_sub_group_size(32)))
kernel void warp(global mem_uint *v1) {
  ulong v2 = get_local_id(0u);
  uint v3 = (uint)v2;
  uint v4 = v3 * 10u;
  uint v5 = get_sub_group_local_id();
  uint v6 = v5 + 3u;
  bool v7 = (int)v6 <= 31;
  uint v8 = v7 ? v6 : v5;
  uint v9 = sub_group_shuffle((int)v4, v8);
  uint v10 = get_sub_group_local_id();
  uint v11 = v10 & 24u;
  uint v12 = v11 | 7u;
  uint v13 = v10 + 3u;
  bool v14 = (int)v13 <= (int)v12;
  uint v15 = v14 ? v13 : v10;
  uint v16 = sub_group_shuffle((int)v4, v15);
  uint v17 = get_sub_group_local_id();
  uint v18 = v17 - 1u;
  bool v19 = (int)v18 >= 0;
  uint v20 = v19 ? v18 : v17;
  uint v21 = sub_group_shuffle((int)v4, v20);
  uint v22 = neighbour(v4);
  uint v23 = get_sub_group_local_id();
  bool v24 = 2 <= 31;
  uint v25 = v24 ? 2u : v23;
  uint v26 = sub_group_shuffle((int)v4, v25);
  uint v27 = v3 & 1u;
  bool v28 = v27 == 0u;
  uint v29 = v28 ? 1u : 0u;
  bool v30 = v29 != 0u;
  uint v31 = (uint)v30;
  uint4 v32 = as_uint4(sub_group_ballot((int)v31));
  uint v33 = v32.s0;
  bool v34 = v3 == 31u;
  uint v35 = v34 ? 1u : 0u;
  bool v36 = v35 != 0u;
  uint v37 = (uint)v36;
  uint v38 = sub_group_any((int)v37);
  bool v39 = v38 != 0u;
  uint v40 = v39 ? 1u : 0u;
  bool v41 = v40 != 0u;
  bool v42 = v3 != 31u;
  uint v43 = v42 ? 1u : 0u;
  bool v44 = v43 != 0u;
  uint v45 = (uint)v44;
  uint v46 = sub_group_all((int)v45);
  bool v47 = v46 != 0u;
  uint v48 = v47 ? 1u : 0u;
  bool v49 = v48 != 0u;
  bool v50 = v3 == 6u;
  if (!v50) goto block;
  uint v51 = v41 ? 2u : 0u;
  uint v52 = v49 ? 1u : 0u;
  uint v53 = v51 | v52;
  *v1 = v9;
  global mem_uchar *v54 = (global mem_uchar *)v1;
  global mem_uchar *v55 = &v54[4];
  global mem_uint *v56 = (global mem_uint *)v55;
  *v56 = v16;
  global mem_uchar *v57 = (global mem_uchar *)v1;
  global mem_uchar *v58 = &v57[8];
  global mem_uint *v59 = (global mem_uint *)v58;
  *v59 = v21;
  global mem_uchar *v60 = (global mem_uchar *)v1;
  global mem_uchar *v61 = &v60[12];
  global mem_uint *v62 = (global mem_uint *)v61;
  *v62 = v22;
  global mem_uchar *v63 = (global mem_uchar *)v1;
  global mem_uchar *v64 = &v63[16];
  global mem_uint *v65 = (global mem_uint *)v64;
  *v65 = v26;
  global mem_uchar *v66 = (global mem_uchar *)v1;
  global mem_uchar *v67 = &v66[20];
  global mem_uint *v68 = (global mem_uint *)v67;
  *v68 = v33;
  global mem_uchar *v69 = (global mem_uchar *)v1;
  global mem_uchar *v70 = &v69[24];
  global mem_uint *v71 = (global mem_uint *)v70;
  *v71 = v53;
block:;
}

kernel void count(global mem_uint *v1, global mem_uint *v2) {
  mem_uint expected;
  ulong v3 = get_group_id(0u);
  uint v4 = (uint)v3;
  ulong v5 = get_local_size(0u);
  uint v6 = (uint)v5;
  uint v7 = v4 * v6;
  ulong v8 = get_local_id(0u);
  uint v9 = (uint)v8;
  uint v10 = v7 + v9;
  uint v11 = atomic_fetch_add_explicit((global atomic_int *)v1, (int)v10, memory_order_relaxed, memory_scope_device);
  global mem_uchar *v12 = (global mem_uchar *)v1;
  global mem_uchar *v13 = &v12[4];
  uint v14 = atomic_uincwrap_monotonic_device_p1_i32(v13, 3u);
  global mem_uchar *v15 = (global mem_uchar *)v1;
  global mem_uchar *v16 = &v15[8];
  uint v17 = v10 + -5u;
  uint v18 = atomic_fetch_max_explicit((global atomic_uint *)v16, v17, memory_order_relaxed, memory_scope_device);
  global mem_uchar *v19 = (global mem_uchar *)v1;
  global mem_uchar *v20 = &v19[12];
  uint v21 = atomic_fetch_max_explicit((global atomic_int *)v20, (int)v17, memory_order_relaxed, memory_scope_device);
  global mem_uchar *v22 = (global mem_uchar *)v1;
  global mem_uchar *v23 = &v22[16];
  expected = 0u;
  generic mem_uint *expected_as = (generic mem_uint *)&expected;
  bool v24 = atomic_compare_exchange_strong_explicit((global atomic_int *)v23, (private int *)&expected, 7, memory_order_relaxed, memory_order_relaxed, memory_scope_device);
  uint v25 = *expected_as;
  float v26 = atomic_fadd_monotonic_device_p1_f32(v2, 0.5f);
}

static uint atomic_uincwrap_monotonic_device_p1_i32(global mem_uchar *v1, uint v2) {
  uint v3;
  mem_uint expected;
  uint v4 = atomic_load_explicit((global atomic_int *)v1, memory_order_relaxed, memory_scope_device);
  v3 = v4;
loop:;
  uint v5 = v3 + 1u;
  bool v6 = v3 < v2;
  uint v7 = v6 ? v5 : 0u;
  expected = v3;
  generic mem_uint *expected_as = (generic mem_uint *)&expected;
  bool v8 = atomic_compare_exchange_strong_explicit((global atomic_int *)v1, (private int *)&expected, (int)v7, memory_order_relaxed, memory_order_relaxed, memory_scope_device);
  uint v9 = *expected_as;
  bool v10 = v9 != v3;
  if (v10) { v3 = v9; goto loop; }
  return v9;
}

static float atomic_fadd_monotonic_device_p1_f32(global mem_uint *v1, float v2) {
  uint v3;
  mem_uint expected;
  uint v4 = atomic_load_explicit((global atomic_int *)v1, memory_order_relaxed, memory_scope_device);
  v3 = v4;
loop:;
  float v5 = as_float(v3);
  float v6 = v5 + v2;
  uint v7 = as_uint(v6);
  expected = v3;
  generic mem_uint *expected_as = (generic mem_uint *)&expected;
  bool v8 = atomic_compare_exchange_strong_explicit((global atomic_int *)v1, (private int *)&expected, (int)v7, memory_order_relaxed, memory_order_relaxed, memory_scope_device);
  uint v9 = *expected_as;
  bool v10 = v9 != v3;
  if (v10) { v3 = v9; goto loop; }
  float v11 = as_float(v9);
  return v11;
}
