// Kernel attributes become execution modes, and come back with the descriptions of the arguments.
// RUN: %clang_cl -cl-kernel-arg-info %s -o %t.bc
// RUN: llvm-spirv %t.bc -o %t.spv
// RUN: spirv-dis %t.spv | FileCheck %s --check-prefix=SPIRV
// RUN: llvm-spirv -r --spirv-gen-kernel-arg-name-md %t.spv -o - | llvm-dis | FileCheck %s --check-prefix=LLVM
// RUN: llvm-spirv %t.bc --preserve-ocl-kernel-arg-type-metadata-through-string -o %t.spv
// RUN: llvm-spirv -r %t.spv --preserve-ocl-kernel-arg-type-metadata-through-string -o - | llvm-dis | FileCheck %s --check-prefix=NAMED
// RUN: expect-status 17 llvm-spirv-rs %t.bc --spirv-max-version=1.0 -o %t.no.spv | FileCheck %s --check-prefix=OLD

// SPIRV: LocalSize 8 4 1
// SPIRV: LocalSizeHint 2 1 1
// SPIRV: VecTypeHint 262149
// SPIRV: SubgroupSize 16
// SPIRV: OpSource OpenCL_C 200000
// SPIRV: OpDecorate %counts Volatile

// LLVM: define spir_kernel void @described(
// LLVM-DAG: !reqd_work_group_size ![[#SIZE:]]
// LLVM-DAG: !vec_type_hint ![[#HINT:]]
// LLVM-DAG: !intel_reqd_sub_group_size ![[#LANES:]]
// LLVM-DAG: !kernel_arg_addr_space ![[#SPACES:]]
// LLVM-DAG: !opencl.ocl.version = !{![[#VERSION:]]}
// LLVM-DAG: ![[#VERSION]] = !{i32 2, i32 0}
// LLVM-DAG: ![[#SIZE]] = !{i32 8, i32 4, i32 1}
// LLVM-DAG: ![[#HINT]] = !{<4 x float> undef, i32 1}
// LLVM-DAG: ![[#LANES]] = !{i32 16}
// LLVM-DAG: ![[#SPACES]] = !{i32 1, i32 3, i32 1, i32 0, i32 0}
// LLVM-DAG: !{!"none", !"none", !"write_only", !"none", !"none"}
// LLVM-DAG: !{!"float2*", !"int*", !"image2d_t", !"sampler_t", !"uchar"}
// LLVM-DAG: !{!"restrict", !"volatile", !"", !"", !""}
// LLVM-DAG: !{!"points", !"counts", !"picture", !"sampler", !"level"}

// NAMED: !{!"point*", !"uint*", !"image2d_t", !"sampler_t", !"uchar"}
// OLD: needed by SubgroupSize

typedef float2 point;

__attribute__((reqd_work_group_size(8, 4, 1), work_group_size_hint(2, 1, 1), vec_type_hint(float4)))
__attribute__((intel_reqd_sub_group_size(16)))
kernel void described(global point *restrict points, volatile local uint *counts, write_only image2d_t picture,
                      sampler_t sampler, uchar level) {
  *points = (point)(*counts, level);
}
