// What the Khronos translator writes is read in every set, with its forward references and its own layouts.

// REQUIRES: khronos
// DEFINE: %{set} =
// DEFINE: %{check} = %khronos %t.bc --spirv-ext=+SPV_KHR_non_semantic_info --spirv-debug-info-version=%{set} -o %t.spv \
// DEFINE:   && llvm-spirv -r %t.spv -o - | llvm-dis | FileCheck %s

// RUN: clang-19 -x clcpp --target=spir64 -emit-llvm -c -O0 -g %s -o %t.bc
// REDEFINE: %{set} = ocl-100
// RUN: %{check}
// REDEFINE: %{set} = legacy
// RUN: %{check}
// REDEFINE: %{set} = nonsemantic-shader-100
// RUN: %{check}
// REDEFINE: %{set} = nonsemantic-shader-200
// RUN: %{check}

// CHECK-DAG: !DIImportedEntity(tag: DW_TAG_imported_module, scope: ![[#]], entity: ![[#SPACE:]],
// CHECK-DAG: ![[#SPACE]] = !DINamespace(name: "shapes",
// CHECK-DAG: ![[#CHAIN:]] = distinct !DICompositeType(tag: DW_TAG_structure_type, name: "Chain<shapes::Box, int>",
// CHECK-DAG: !DIDerivedType(tag: DW_TAG_pointer_type, baseType: ![[#CHAIN]],
// CHECK-DAG: !DITemplateValueParameter(tag: DW_TAG_GNU_template_template_param, name: "Holder", value: !"shapes::Box")
// CHECK-DAG: !DITemplateValueParameter(tag: DW_TAG_GNU_template_parameter_pack, name: "Rest", value: ![[#]])
// CHECK-DAG: !DICompositeType(tag: DW_TAG_array_type, baseType: ![[#]], size: 192, elements: ![[#]])

namespace shapes {
template <class T> struct Box {};
} // namespace shapes
using namespace shapes;

template <template <class> class Holder, class... Rest> struct Chain {
  Chain *next;
  int cells[2][3];
};

int corner() {
  Chain<Box, int> chain;
  return chain.cells[1][2];
}
