// A file keeps its checksum and its text, and lines outside that text leave the module valid.

// RUN: %clang_cl -O1 -gdwarf-5 -gembed-source %s -o %t.bc
// RUN: llvm-spirv %t.bc -o %t.spv
// RUN: llvm-spirv -r %t.spv -o - | llvm-dis | FileCheck %s
// RUN: llvm-spirv %t.bc --spirv-debug-info-version=nonsemantic-shader-100 -o %t.spv
// RUN: llvm-spirv -r %t.spv -o - | llvm-dis | FileCheck %s
// RUN: env NO_SPIRV_VAL=1 llvm-spirv %t.bc --spirv-debug-info-version=nonsemantic-shader-200 -o %t.spv
// RUN: llvm-spirv -r %t.spv -o - | llvm-dis | FileCheck %s

// CHECK: !DIFile(filename: "debug-embedded-source.cl", {{.*}} checksumkind: CSK_MD5, checksum: "{{[0-9a-f]+}}", source: "// A file keeps{{.*}}[0] = far;\0A}\0A")

kernel void store(global int *out) {
#line 5000
  int far = out[1];
  out[0] = far;
}
