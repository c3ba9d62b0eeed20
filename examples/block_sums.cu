// Each block of 4 threads adds up its part of `values`. This needs no CUDA installation: the header below comes
// with clang, and the rest of CUDA's headers that it uses is the three lines after that.
#include <__clang_cuda_builtin_vars.h>
#define __global__ __attribute__((global))
#define __shared__ __attribute__((shared))
extern "C" __attribute__((device)) float __nv_sqrtf(float);

extern "C" __global__ void block_sums(const float *values, float *sums) {
  __shared__ float roots[4];
  roots[threadIdx.x] = __nv_sqrtf(values[blockIdx.x * blockDim.x + threadIdx.x]);
  __syncthreads();
  if (threadIdx.x == 0)
    sums[blockIdx.x] = roots[0] + roots[1] + roots[2] + roots[3];
}
