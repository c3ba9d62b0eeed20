// RUN: %clang_cl -g -fdebug-macro -DFROM_FLAG=3 %s -o %t.bc
// RUN: llvm-spirv %t.bc -o %t.spv
// RUN: llvm-spirv -r %t.spv -o - | llvm-dis | FileCheck %s
// RUN: llvm-spirv %t.bc --spirv-debug-info-version=nonsemantic-shader-100 -o %t.spv
// RUN: llvm-spirv -r -S %t.spv -o - | llvm-as | llvm-dis | FileCheck %s

// Earlier releases of the Khronos translator abort on a macro.
// RUN: llvm-spirv %t.bc --llvm-version=19 -o %t.spv
// RUN: spirv-dis %t.spv | not grep DebugMacro
// RUN: %if khronos %{ %khronos -r %t.spv -o %t.back.bc %}

// CHECK-DAG: !DIMacro(type: DW_MACINFO_define, name: "FROM_FLAG", value: "3")
// CHECK-DAG: !DIMacroFile(file: ![[#]], nodes:
// CHECK-DAG: !DIMacro(type: DW_MACINFO_define, line: [[#@LINE+1]], name: "TWICE(x)", value: "(2 * (x))")
#define TWICE(x) (2 * (x))
// CHECK-DAG: !DIMacro(type: DW_MACINFO_define, line: [[#@LINE+1]], name: "EMPTY")
#define EMPTY

kernel void k(global int *out) { *out = TWICE(FROM_FLAG); }

// CHECK-DAG: !DIMacro(type: DW_MACINFO_undef, line: [[#@LINE+1]], name: "TWICE")
#undef TWICE
