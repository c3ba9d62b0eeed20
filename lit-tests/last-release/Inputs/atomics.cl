kernel void count(global const int *values, global int *totals, global atomic_int *calls) {
  local int sum;
  if (get_local_id(0) == 0)
    sum = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  atomic_add(&sum, values[get_global_id(0)]);
  atomic_max(&totals[1], values[get_global_id(0)]);
  atomic_fetch_add_explicit(calls, 3, memory_order_acq_rel, memory_scope_device);
  barrier(CLK_LOCAL_MEM_FENCE);
  if (get_local_id(0) == 0)
    totals[0] = sum;
}
