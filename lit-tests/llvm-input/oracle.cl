// LLVM is the oracle for the bitcode of each release: read directly, a module is the same as after a trip through
// LLVM 22, which upgrades it and writes it in its own records. LLVM also prints both, to even out how they are spelt.

// DEFINE: %{clang} =
// DEFINE: %{flags} =
// DEFINE: %{print} = opt -passes='function(instsimplify),strip-dead-prototypes' -S | grep -v -e '^attributes' -e 'Function Attrs' -e ^target \
// DEFINE:   | sed -E 's/ #[0-9]+//; s/ *; preds.*//'
// DEFINE: %{compare} = %{clang} -x cl -cl-std=CL2.0 --target=spir64 -fno-discard-value-names -emit-llvm -c %{flags} %s -o %t.bc \
// DEFINE:   && llvm-spirv %t.bc -o %t.spv \
// DEFINE:   && llvm-spirv-rs %t.bc --emit=llvm -o - | %{print} > %t.direct \
// DEFINE:   && opt %t.bc | llvm-spirv-rs - --emit=llvm -o - | %{print} > %t.through \
// DEFINE:   && diff %t.direct %t.through && FileCheck %s < %t.direct

// REDEFINE: %{flags} = -O2 -g
// REDEFINE: %{clang} = clang-14
// RUN: %{compare}
// REDEFINE: %{clang} = clang-15
// RUN: %{compare}
// REDEFINE: %{clang} = clang-19
// RUN: %{compare}
// REDEFINE: %{flags} = -O0 -g
// RUN: %{compare}

// LLVM 22 cannot read the bitcode of 23, so there the oracle is its parser.
// RUN: %if clang23 %{ %clang23 -cl-std=CL2.0 --target=spir64 -O2 -g -fno-discard-value-names -emit-llvm -c %s -o %t.bc %}
// RUN: %if clang23 %{ %clang23 -cl-std=CL2.0 --target=spir64 -O2 -g -fno-discard-value-names -emit-llvm -S %s -o %t.ll %}
// RUN: %if clang23 %{ llvm-spirv %t.bc -o %t.spv && llvm-spirv %t.ll -o %t.text.spv && cmp %t.spv %t.text.spv %}

// CHECK: define {{.*}}spir_kernel void @walk(
// CHECK: !DIEnumerator(name: "BACK", value: -1
// CHECK: !DIDerivedType(tag: DW_TAG_member, name: "tags", {{.*}}size: 96, offset: 256)

typedef enum { BACK = -1, STAY, ON } Step;
typedef struct Node {
  global struct Node *next;
  float4 value;
  int tags[3];
} Node;

constant int table[4] = {3, -1, 4, 1};
constant int *constant last = &table[3];

static float sum(float4 v) { return v.x + v.y + sqrt(v.z) + fabs(v.w); }

kernel void walk(global Node *node, global float4 *out, local atomic_int *count, Step step) {
  size_t id = get_global_id(0);
  for (; node; node = node->next)
    switch (node->tags[id % 3] + step) {
    case 0:
      out[id].x += sum(node->value);
      break;
    case 1:
      atomic_fetch_add(count, table[id & 3] + *last);
      break;
    default:
      out[id] = -out[id].wzyx;
    }
  printf("%ld\n", (long)id << 40);
}
