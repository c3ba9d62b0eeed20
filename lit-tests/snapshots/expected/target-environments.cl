typedef float __attribute__((may_alias)) mem_float;
typedef uint __attribute__((may_alias)) mem_uint;

void names(global mem_uint *v1, global mem_float *v2) {
  ulong v3 = get_local_id(1u);
  float2 v4 = vload2(v3, v2);
  uint2 v5 = as_uint2(convert_uint2_sat_rtp(v4));
  uint v6 = v5.s0;
  uint v7 = atomic_fetch_max_explicit((global atomic_uint *)v1, v6, memory_order_relaxed, memory_scope_device);
  atomic_work_item_fence(CLK_GLOBAL_MEM_FENCE, memory_order_release, memory_scope_device);
  sub_group_barrier(CLK_LOCAL_MEM_FENCE, memory_scope_work_group);
}
