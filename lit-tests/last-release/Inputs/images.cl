constant sampler_t nearest = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;

kernel void mirror(read_only image2d_t from, write_only image2d_t to) {
  int x = get_global_id(0);
  write_imagef(to, (int2)(x, 0), 2 * read_imagef(from, nearest, (int2)(get_image_width(from) - 1 - x, 0)));
}
