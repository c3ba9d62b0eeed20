// The validator takes no untyped variable where a debug instruction wants a variable.

// RUN: %clang_cl -O0 -g %s -o %t.bc
// RUN: llvm-spirv %t.bc --spirv-ext=+SPV_KHR_untyped_pointers -o %t.spv
// RUN: llvm-spirv -r %t.spv -o - | llvm-dis | FileCheck %s
// RUN: llvm-spirv %t.bc --spirv-ext=+SPV_KHR_untyped_pointers --spirv-debug-info-version=nonsemantic-shader-100 -o %t.spv
// RUN: llvm-spirv -r %t.spv -o - | llvm-dis | FileCheck %s

// CHECK: #dbg_declare(ptr %{{.*}}, ![[SEEN:[0-9]+]],
// CHECK-DAG: !DIGlobalVariable(name: "launches",
// CHECK-DAG: !DIGlobalVariable(name: "tile",
// CHECK-DAG: ![[SEEN]] = !DILocalVariable(name: "seen",

global int launches;

kernel void count(void) {
  local int tile[4];
  int seen = launches++;
  tile[0] = seen;
}
