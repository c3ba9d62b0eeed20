// Each work-item computes the volume of a prism, whose base is a square if its size is even and a triangle if it is odd.
#include "shapes.h"

#define GLOBAL __attribute__((opencl_global))

unsigned long get_global_id(unsigned dimension);

extern "C" __attribute__((device_kernel)) void prisms(GLOBAL const int *sizes, GLOBAL int *volumes) {
  const unsigned long item = get_global_id(0);
  const Square square(sizes[item]);
  const Triangle triangle(sizes[item], 4);
  const Shape &base = sizes[item] % 2 == 0 ? static_cast<const Shape &>(square) : triangle;
  volumes[item] = base.volume(10);
}
