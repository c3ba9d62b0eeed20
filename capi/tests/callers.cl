// Compiled by the clang of each LLVM that callers.cpp is built with.
float __attribute__((overloadable)) intel_sub_group_shuffle(float value, uint lane);

kernel void blur(read_only image2d_t image, global float *out, float weight) {
  size_t i = get_global_id(0);
  float pixel = read_imagef(image, (int2)(i, 0)).x;
  out[i] = weight * intel_sub_group_shuffle(pixel, 0) + out[i];
}
