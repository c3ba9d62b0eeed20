typedef uchar __attribute__((may_alias)) mem_uchar;
typedef uint __attribute__((may_alias)) mem_uint;

void images(read_only image2d_array_t v1, read_only image2d_depth_t v2, write_only image1d_buffer_t v3, float2 v4, global mem_uint *v5) {
  const sampler_t sampler = CLK_NORMALIZED_COORDS_TRUE | CLK_ADDRESS_REPEAT | CLK_FILTER_LINEAR;
  float v6 = read_imagef(v2, sampler, v4);
  uint v7 = (int)v6;
  *v5 = v7;
  uint2 v8 = as_uint2(get_image_dim(v1));
  ulong v9 = get_image_array_size(v1);
  uint v10 = (uint)v9;
  global mem_uchar *v11 = (global mem_uchar *)v5;
  global mem_uchar *v12 = &v11[4];
  global mem_uint *v13 = (global mem_uint *)v12;
  *v13 = v10;
  uint v14 = get_image_width(v3);
  global mem_uchar *v15 = &v11[8];
  global mem_uint *v16 = (global mem_uint *)v15;
  *v16 = v14;
  uint v17 = get_image_channel_order(v1);
  uint v18 = v17 - 4272u;
  uint v19 = v18 + 4272u;
  global mem_uchar *v20 = &v11[12];
  global mem_uint *v21 = (global mem_uint *)v20;
  *v21 = v19;
  global mem_uchar *v22 = &v11[16];
  global mem_uint *v23 = (global mem_uint *)v22;
  uint v24 = *v23;
  write_imageui(v3, (int)v24, (uint4)(1u));
}
