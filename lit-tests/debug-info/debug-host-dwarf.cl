// A kernel that has been to SPIR-V and back, compiled for the host, has the right lines, variables and types.

typedef struct Sample {
  float4 colour;
  global struct Sample *next;
} Sample;

static float brightness(float4 colour) {
  float sum = colour.x + colour.y;
  return sum * 0.5f;
}

kernel void measure(global Sample *samples, global float *out) {
  float level = brightness(samples->colour);
  out[0] = level;
}

// DEFINE: %{set} =
// DEFINE: %{check} = llvm-spirv %t.bc --spirv-debug-info-version=%{set} -o %t.spv && llvm-spirv -r %t.spv -o %t.back.bc \
// DEFINE:   && llc -mtriple=x86_64-linux-gnu -O0 -filetype=obj %t.back.bc -o %t.o \
// DEFINE:   && llvm-dwarfdump --debug-info %t.o | FileCheck %s \
// DEFINE:   && llvm-dwarfdump --show-children --name=Sample %t.o | FileCheck %s --check-prefix=TYPE \
// DEFINE:   && llvm-dwarfdump --debug-line %t.o | FileCheck %s --check-prefix=LINES

// RUN: %clang_cl -O2 -g %s -o %t.bc
// REDEFINE: %{set} = ocl-100
// RUN: %{check}
// REDEFINE: %{set} = nonsemantic-shader-100
// RUN: %{check}

// CHECK: DW_TAG_compile_unit
// CHECK: DW_AT_name ("debug-host-dwarf.cl")
// CHECK: DW_AT_name ("brightness")
// CHECK: DW_AT_name ("sum")
// CHECK-NEXT: DW_AT_decl_file ("{{.*}}debug-host-dwarf.cl")
// CHECK-NEXT: DW_AT_decl_line (9)
// CHECK-NEXT: DW_AT_type ({{.*}} "float")
// CHECK: DW_AT_name ("samples")
// CHECK-NEXT: DW_AT_decl_file
// CHECK-NEXT: DW_AT_decl_line (13)
// CHECK-NEXT: DW_AT_type ({{.*}} "Sample *")
// CHECK: DW_TAG_inlined_subroutine
// CHECK: DW_AT_abstract_origin ({{.*}} "brightness")
// CHECK: DW_AT_call_line (14)

// TYPE: DW_TAG_structure_type
// TYPE: DW_AT_byte_size (0x20)
// TYPE: DW_AT_name ("colour")
// TYPE-NEXT: DW_AT_type ({{.*}} "float4")
// TYPE: DW_AT_name ("next")
// TYPE-NEXT: DW_AT_type ({{.*}} "Sample *")
// TYPE: DW_AT_data_member_location (0x10)

// LINES: 0x{{[0-9a-f]+}} 9 24
// LINES: 0x{{[0-9a-f]+}} 10 14
// LINES: 0x{{[0-9a-f]+}} 15 10
