#undef __copy_from_alone
#undef __copy_from_mixed
#undef __copy_from_seven
#undef __copy_from_to_seven
#undef __copy_to_seven
#undef __copy_to_to_seven

typedef uchar __attribute__((may_alias)) mem_uchar;
typedef uint __attribute__((may_alias)) mem_uint;
typedef ulong __attribute__((may_alias)) mem_ulong;

struct __attribute__((may_alias)) uint_x2 {
  mem_uint e[2];
};

static constant struct uint_x2 alone = {{100u, 101u}};
static global struct uint_x2 mixed = {{3u, 4u}};
static global mem_uint seven = 7u;
static global mem_ulong to_seven = (size_t)&seven;

static uint only_shared(local mem_uint *v1);
static uint anywhere(generic mem_uint *v1);
static uint other_thread(local mem_uint *dynamic_shared);

static uint only_shared(local mem_uint *v1) {
  uint v2 = *v1;
  return v2;
}

static uint anywhere(generic mem_uint *v1) {
  uint v2 = *v1;
  return v2;
}

static uint other_thread(local mem_uint *dynamic_shared) {
  ulong v1 = get_local_id(0u);
  uint v2 = (uint)v1;
  uint v3 = 1u - v2;
  ulong v4 = (ulong)v3;
  local mem_uint *v5 = &dynamic_shared[(long)v4];
  uint v6 = *v5;
  return v6;
}

kernel void spaces(global mem_uint *v1, global mem_uint *v2, local mem_uint *dynamic_shared) {
  local struct uint_x2 ZZ6spacesE4tile;
  mem_uint v3;
  ulong v4 = get_local_id(0u);
  uint v5 = (uint)v4;
  ulong v6 = (ulong)v5;
  constant mem_uint *v7 = (constant mem_uint *)&alone;
  constant mem_uint *v8 = &v7[(long)v6];
  uint v9 = *v8;
  ulong v10 = to_seven;
  generic mem_uint *v11 = (generic mem_uint *)v10;
  uint v12 = *v11;
  uint v13 = v12 + v9;
  v3 = v13;
  global mem_uint *v14 = &v1[(long)v6];
  uint v15 = *v14;
  uint v16 = v15 + 1u;
  local mem_uint *v17 = (local mem_uint *)&ZZ6spacesE4tile;
  local mem_uint *v18 = &v17[(long)v6];
  *v18 = v16;
  uint v19 = *v14;
  uint v20 = 0u - v19;
  local mem_uint *v21 = &dynamic_shared[(long)v6];
  *v21 = v20;
  work_group_barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE, memory_scope_work_group);
  uint v22 = v5 << 2u;
  ulong v23 = (ulong)v22;
  global mem_uint *v24 = &v2[(long)v23];
  uint v25 = 1u - v5;
  ulong v26 = (ulong)(int)v25;
  local mem_uint *v27 = &v17[(long)v26];
  uint v28 = only_shared(v27);
  *v24 = v28;
  bool v29 = v5 == 0u;
  global mem_uint *v30 = (global mem_uint *)&mixed;
  global mem_uint *v31 = &v30[(long)v6];
  global mem_uint *v32 = v29 ? v1 : v31;
  generic mem_uint *v33 = (generic mem_uint *)v32;
  uint v34 = anywhere(v33);
  global mem_uchar *v35 = (global mem_uchar *)v24;
  global mem_uchar *v36 = &v35[4];
  global mem_uint *v37 = (global mem_uint *)v36;
  *v37 = v34;
  generic mem_uint *v38 = (generic mem_uint *)&v3;
  uint v39 = anywhere(v38);
  global mem_uchar *v40 = &v35[8];
  global mem_uint *v41 = (global mem_uint *)v40;
  *v41 = v39;
  uint v42 = other_thread(dynamic_shared);
  global mem_uchar *v43 = &v35[12];
  global mem_uint *v44 = (global mem_uint *)v43;
  *v44 = v42;
}

kernel void no_dynamic_memory(global mem_uint *v1) {
  *v1 = 1u;
}

kernel void __copy_from_alone(global mem_uchar *buffer, ulong offset, ulong size) {
  bool v1 = offset <= 8ul;
  ulong v2 = 8ul - offset;
  bool v3 = size <= v2;
  bool v4 = v1 & v3;
  if (!v4) goto refuse;
  constant mem_uchar *v5 = (constant mem_uchar *)&alone;
  constant mem_uchar *v6 = &v5[(long)offset];
  for (size_t byte = 0; byte < size; byte++) buffer[byte] = v6[byte];
  return;
refuse:;
  uint v7 = printf("__copy_from_alone copied nothing: the variable has only 8 bytes.\n");
}

kernel void __copy_from_mixed(global mem_uchar *buffer, ulong offset, ulong size) {
  bool v1 = offset <= 8ul;
  ulong v2 = 8ul - offset;
  bool v3 = size <= v2;
  bool v4 = v1 & v3;
  if (!v4) goto refuse;
  global mem_uchar *v5 = (global mem_uchar *)&mixed;
  global mem_uchar *v6 = &v5[(long)offset];
  for (size_t byte = 0; byte < size; byte++) buffer[byte] = v6[byte];
  return;
refuse:;
  uint v7 = printf("__copy_from_mixed copied nothing: the variable has only 8 bytes.\n");
}

kernel void __copy_to_seven(global mem_uchar *buffer, ulong offset, ulong size) {
  bool v1 = offset <= 4ul;
  ulong v2 = 4ul - offset;
  bool v3 = size <= v2;
  bool v4 = v1 & v3;
  if (!v4) goto refuse;
  global mem_uchar *v5 = (global mem_uchar *)&seven;
  global mem_uchar *v6 = &v5[(long)offset];
  for (size_t byte = 0; byte < size; byte++) v6[byte] = buffer[byte];
  return;
refuse:;
  uint v7 = printf("__copy_to_seven copied nothing: the variable has only 4 bytes.\n");
}

kernel void __copy_from_seven(global mem_uchar *buffer, ulong offset, ulong size) {
  bool v1 = offset <= 4ul;
  ulong v2 = 4ul - offset;
  bool v3 = size <= v2;
  bool v4 = v1 & v3;
  if (!v4) goto refuse;
  global mem_uchar *v5 = (global mem_uchar *)&seven;
  global mem_uchar *v6 = &v5[(long)offset];
  for (size_t byte = 0; byte < size; byte++) buffer[byte] = v6[byte];
  return;
refuse:;
  uint v7 = printf("__copy_from_seven copied nothing: the variable has only 4 bytes.\n");
}

kernel void __copy_to_to_seven(global mem_uchar *buffer, ulong offset, ulong size) {
  bool v1 = offset <= 8ul;
  ulong v2 = 8ul - offset;
  bool v3 = size <= v2;
  bool v4 = v1 & v3;
  if (!v4) goto refuse;
  global mem_uchar *v5 = (global mem_uchar *)&to_seven;
  global mem_uchar *v6 = &v5[(long)offset];
  for (size_t byte = 0; byte < size; byte++) v6[byte] = buffer[byte];
  return;
refuse:;
  uint v7 = printf("__copy_to_to_seven copied nothing: the variable has only 8 bytes.\n");
}

kernel void __copy_from_to_seven(global mem_uchar *buffer, ulong offset, ulong size) {
  bool v1 = offset <= 8ul;
  ulong v2 = 8ul - offset;
  bool v3 = size <= v2;
  bool v4 = v1 & v3;
  if (!v4) goto refuse;
  global mem_uchar *v5 = (global mem_uchar *)&to_seven;
  global mem_uchar *v6 = &v5[(long)offset];
  for (size_t byte = 0; byte < size; byte++) buffer[byte] = v6[byte];
  return;
refuse:;
  uint v7 = printf("__copy_from_to_seven copied nothing: the variable has only 8 bytes.\n");
}
