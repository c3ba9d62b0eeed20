// What the tests need of CUDA's headers.
#include <__clang_cuda_builtin_vars.h>
#define __device__ __attribute__((device))
#define __shared__ __attribute__((shared))
#define __constant__ __attribute__((constant))
#define KERNEL extern "C" __attribute__((global)) void
#define OUT_OF_LINE __device__ __attribute__((noinline))
#define LIBRARY extern "C" __device__
