// Lines and variables pass through the CUDA pass, and change no instruction.

// DEFINE: %{level} =
// DEFINE: %{translate} = clang-22 -x cuda --cuda-device-only -nocudainc -nocudalib --cuda-gpu-arch=sm_52 \
// DEFINE:   -include %S/Inputs/cuda.h -emit-llvm -c -g --cuda-noopt-device-debug %{level} %s -o %t.bc \
// DEFINE:   && llvm-spirv %t.bc --spirv-debug-info-version=nonsemantic-shader-100 -o %t.spv \
// DEFINE:   && llvm-spirv %t.bc -o %t.spv && llvm-spirv -r %t.spv -o - | llvm-dis | FileCheck %s \
// DEFINE:   && spirv-dis %t.spv | python3 %S/../debug-info/Inputs/code_only.py > %t.code \
// DEFINE:   && opt -strip-debug %t.bc -o %t.bare.bc && llvm-spirv %t.bare.bc -o %t.bare.spv \
// DEFINE:   && spirv-dis %t.bare.spv | python3 %S/../debug-info/Inputs/code_only.py | diff %t.code -

// REDEFINE: %{level} = -O0
// RUN: %{translate}
// REDEFINE: %{level} = -O2
// RUN: %{translate}

// CHECK: @total = internal addrspace(3) global i32 {{.*}} !dbg ![[TOTAL:[0-9]+]]
// CHECK: define spir_kernel void @gather(ptr addrspace(1) {{[^,]*}}[[OUT:%[a-z0-9]+]], ptr addrspace(3) [[DYNAMIC:%[a-z_]+]])
// CHECK-DAG: #dbg_value(ptr addrspace(1) [[OUT]], ![[OUT_VARIABLE:[0-9]+]],
// CHECK-DAG: #dbg_value(ptr addrspace(3) @total, ![[SUM:[0-9]+]],
// CHECK-DAG: #dbg_value(ptr addrspace(3) [[DYNAMIC]], ![[PARTS:[0-9]+]],
// CHECK: call {{.*}}barrier{{.*}} !dbg ![[BARRIER:[0-9]+]]
// CHECK-DAG: ![[TOTAL]] = !DIGlobalVariableExpression(
// CHECK-DAG: ![[OUT_VARIABLE]] = !DILocalVariable(name: "out", arg: 1,
// CHECK-DAG: ![[SUM]] = !DILocalVariable(name: "sum",
// CHECK-DAG: ![[PARTS]] = !DILocalVariable(name: "parts",

__shared__ int total;
extern __shared__ int dynamic[];

KERNEL gather(int *out) {
  int *sum = &total;
  int *parts = dynamic;
  *sum = parts[*out];
  // CHECK-DAG: ![[BARRIER]] = !DILocation(line: [[#@LINE+1]], column: 3,
  __syncthreads();
  *out = *sum;
}
