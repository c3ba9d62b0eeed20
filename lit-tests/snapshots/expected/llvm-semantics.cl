typedef float __attribute__((may_alias)) mem_float;
typedef uint __attribute__((may_alias)) mem_uint;
typedef uint3 __attribute__((may_alias)) mem_uint3;

static uint sin_(global mem_uint *global_, global mem_float *a_b_c);

static uint sin_(global mem_uint *global_, global mem_float *a_b_c) {
  *global_ = 5u;
  *a_b_c = 1.0f;
  uint int_ = *global_;
  return int_;
}

__attribute__((reqd_work_group_size(1, 1, 1)))
kernel void semantics(global mem_uint *out, uint n) {
  uint start;
  uint a;
  uint b;
  uint i;
  uint zero = n - 3u;
  global mem_uint *same = &out[(int)zero];
  global mem_float *v1 = (global mem_float *)same;
  uint punned = sin_(out, v1);
  global mem_uint *triple = &out[1];
  global mem_uint3 *v2 = (global mem_uint3 *)triple;
  ((global mem_uint *)v2)[0] = ((uint3)(1u, 2u, 3u)).s0; ((global mem_uint *)v2)[1] = ((uint3)(1u, 2u, 3u)).s1; ((global mem_uint *)v2)[2] = ((uint3)(1u, 2u, 3u)).s2;
  global mem_uint *fifth = &out[5];
  *fifth = punned;
  uint v3 = n & 1u;
  bool odd = v3 != 0u;
  if (odd) { a = 1u; b = 2u; i = 0u; goto swap; }
  start = 0u;
side:;
  a = 1u;
  b = 2u;
  i = start;
swap:;
  uint next = i + 1u;
  bool more = (int)i < (int)n;
  if (more) { uint previous = a; a = b; b = previous; i = next; goto swap; }
  uint tens = a * 10u;
  uint both = tens + b;
  global mem_uint *last = &out[6];
  *last = both;
  bool never = both == 0u;
  if (never) { start = next; goto side; }
}
