// The JSON report says all that a host needs for a launch.
// RUN: %clang_cl -O2 -cl-kernel-arg-info %s -o %t.bc && llvm-spirv %t.bc -o %t.spv
// RUN: llvm-spirv --spirv-print-report --json %t.spv | python3 -m json.tool --compact | sed 's/{"name"/\n&/g' | FileCheck %s

// CHECK:      "version":"1.{{.}}","addressing_model":"Physical64"
// CHECK-SAME: "spec_constants":[{"id":4,"bits":32,"is_float":false,"default":77}]
// CHECK-SAME: "imports":["elsewhere"],"exports":[{{.*}}"helper"
// CHECK-NEXT: "name":"all_kinds"
// CHECK-NEXT: "name":"in","kind":"buffer","type":"float","address_space":"constant","size":8,"alignment":8,"access":"read_only"
// CHECK-NEXT: "name":"out","kind":"buffer","type":"float","address_space":"global","size":8,"alignment":8,"access":"read_write"
// CHECK-NEXT: "name":"scratch","kind":"local",{{.*}}"address_space":"local"
// CHECK-NEXT: "name":"v","kind":"value","type":"<3 x float>","address_space":"private","size":16,"alignment":16,"access":null
// CHECK-NEXT: "name":"s","kind":"value",{{.*}}"size":16,"alignment":8
// CHECK-NEXT: "name":"image","kind":"image",{{.*}}"access":"write_only"
// CHECK-NEXT: "name":"sampler","kind":"sampler"
// CHECK-SAME: "work_group_size":[8,2,1],"work_group_size_hint":null,"sub_group_size":16,"local_memory":48}
// CHECK-NEXT: "name":"plain","arguments":[],"work_group_size":null,"work_group_size_hint":[4,1,1],"sub_group_size":null,"local_memory":0}

typedef struct { char c; long l; } S;
int __attribute__((overloadable)) __spirv_SpecConstant(int, int);
void elsewhere(local char *, local float4 *);
int helper(void) { return __spirv_SpecConstant(4, 77); }

__attribute__((reqd_work_group_size(8, 2, 1), intel_reqd_sub_group_size(16)))
kernel void all_kinds(constant float *in, global float *out, local int *scratch, float3 v, S s,
                      write_only image2d_t image, sampler_t sampler) {
  local char bytes[16];
  local float4 vectors[2];
  elsewhere(bytes, vectors);
  out[get_global_id(0)] = *in;
}

__attribute__((work_group_size_hint(4, 1, 1))) kernel void plain(void) {}
