; Types, scopes and imports come back from every set, and the Khronos translator reads them too.

; DEFINE: %{set} =
; DEFINE: %{validate} =
; DEFINE: %{prefixes} =
; DEFINE: %{check} = env NO_SPIRV_VAL=%{validate} llvm-spirv --spirv-debug-info-version=%{set} %s -o %t.spv \
; DEFINE:   && llvm-spirv -r %t.spv -o - | llvm-dis | FileCheck %s --check-prefixes=CHECK,%{prefixes}

; REDEFINE: %{prefixes} = VALID
; REDEFINE: %{set} = ocl-100
; RUN: %{check}
; RUN: %if khronos %{ %khronos -r %t.spv -o %t.khronos.bc %}
; REDEFINE: %{set} = nonsemantic-shader-100
; RUN: %{check}
; RUN: %if khronos %{ %khronos -r %t.spv -o %t.khronos.bc %}

; spirv-val knows neither of the other sets.
; REDEFINE: %{validate} = 1
; REDEFINE: %{prefixes} = LENIENT
; REDEFINE: %{set} = legacy
; RUN: %{check}
; RUN: %if khronos %{ %khronos -r %t.spv -o %t.khronos.bc %}
; REDEFINE: %{set} = nonsemantic-shader-200
; RUN: %{check}
; RUN: %if khronos %{ %khronos -r %t.spv -o %t.khronos.bc %}

; CHECK: @origin = {{.*}} !dbg ![[#ORIGIN:]]
; CHECK: define spir_kernel void @walk({{.*}} !dbg ![[#WALK:]]
; CHECK: #dbg_declare(ptr %slot, ![[#SLOT:]], !DIExpression(),
; CHECK: #dbg_value(ptr addrspace(1) %list, ![[#LIST:]], !DIExpression(),
; CHECK: store i32 1, {{.*}} !dbg ![[#INLINED:]]

; CHECK-DAG: ![[#ORIGIN]] = !DIGlobalVariableExpression(var: ![[#GLOBAL:]], expr: !DIExpression())
; CHECK-DAG: ![[#GLOBAL]] = distinct !DIGlobalVariable(name: "origin", scope: ![[#SPACE:]], file: ![[#FILE:]], line: 2, type: ![[#INT:]],
; CHECK-DAG: ![[#SPACE]] = !DINamespace(name: "geo", scope: null)
; CHECK-DAG: ![[#FILE]] = !DIFile(filename: "walk.cpp", directory: "/src", checksumkind: CSK_MD5, checksum: "0123456789abcdef0123456789abcdef")
; CHECK-DAG: ![[#INT]] = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
; CHECK-DAG: !DIImportedEntity(tag: DW_TAG_imported_module, scope: ![[#]], entity: ![[#SPACE]], file: ![[#FILE]], line: 3)

; CHECK-DAG: ![[#LIST]] = !DILocalVariable(name: "list", arg: 1, scope: ![[#WALK]], file: ![[#FILE]], line: 20, type: ![[#POINTER:]])
; CHECK-DAG: ![[#POINTER]] = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: ![[#ALIAS:]], size: 64, dwarfAddressSpace: 1)
; CHECK-DAG: ![[#ALIAS]] = !DIDerivedType(tag: DW_TAG_typedef, name: "List", file: ![[#FILE]], line: 15, baseType: ![[#NODE:]])
; CHECK-DAG: ![[#NODE]] = distinct !DICompositeType(tag: DW_TAG_class_type, name: "Node<int, 3>", {{.*}} size: 768, {{.*}} templateParams:
; CHECK-DAG: !DIDerivedType(tag: DW_TAG_member, name: "next", scope: ![[#NODE]], {{.*}} baseType: ![[#POINTER]], size: 64, offset: 64, flags: DIFlagPrivate)
; CHECK-DAG: !DITemplateTypeParameter(name: "T", type: ![[#INT]])
; CHECK-DAG: !DITemplateValueParameter(name: "N", type: ![[#INT]], value: i32 3)
; CHECK-DAG: !DITemplateValueParameter(name: "P", type: ![[#]], value: ptr addrspace(1) @origin)
; CHECK-DAG: !DITemplateValueParameter(tag: DW_TAG_GNU_template_template_param, name: "Holder", value: !"Box")
; CHECK-DAG: !DIDerivedType(tag: DW_TAG_inheritance, scope: ![[#NODE]], baseType: ![[#BASE:]], flags: DIFlagPublic)
; CHECK-DAG: ![[#BASE]] = !DICompositeType(tag: DW_TAG_structure_type, name: "Base", {{.*}} size: 32,
; CHECK-DAG: !DIDerivedType(tag: DW_TAG_member, name: "bits", scope: ![[#BASE]], {{.*}} size: 3, offset: 5, flags: DIFlagPublic | DIFlagBitField, extraData: i64 0)
; CHECK-DAG: !DIDerivedType(tag: DW_TAG_member, name: "limit", {{.*}} DIFlagStaticMember, extraData: i32 7)
; CHECK-DAG: ![[#METHOD:]] = !DISubprogram(name: "size", scope: ![[#NODE]],
; CHECK-DAG: !{![[#]], ![[#]], ![[#]], ![[#]], ![[#METHOD]]}

; CHECK-DAG: !DIDerivedType(tag: DW_TAG_typedef, name: "int8", {{.*}} baseType: ![[#VECTOR:]])
; CHECK-DAG: ![[#VECTOR]] = !DICompositeType(tag: DW_TAG_array_type, baseType: ![[#INT]], size: 256, flags: DIFlagVector,
; CHECK-DAG: !DIDerivedType(tag: DW_TAG_member, name: "grid", {{.*}} baseType: ![[#GRID:]], size: 192,
; LENIENT-DAG: ![[#GRID]] = !DICompositeType(tag: DW_TAG_array_type, baseType: ![[#INT]], size: 192,
; VALID-DAG: ![[#GRID]] = !DICompositeType(tag: DW_TAG_array_type, baseType: ![[#ROW:]], size: 192,
; VALID-DAG: ![[#ROW]] = !DICompositeType(tag: DW_TAG_array_type, baseType: ![[#INT]], size: 96,

; CHECK-DAG: ![[#SLOT]] = !DILocalVariable(name: "side", scope: ![[#BLOCK:]], file: ![[#FILE]], line: 22, type: ![[#SIDE:]])
; CHECK-DAG: ![[#BLOCK]] = distinct !DILexicalBlock(scope: ![[#WALK]], file: ![[#FILE]], line: 21, column: 3)
; CHECK-DAG: ![[#SIDE]] = !DICompositeType(tag: DW_TAG_enumeration_type, name: "Side", {{.*}} flags: DIFlagEnumClass,
; CHECK-DAG: !DIEnumerator(name: "Left", value: -1)
; CHECK-DAG: ![[#INLINED]] = !DILocation(line: 13, column: 9, scope: ![[#SIZE:]], inlinedAt: ![[#CALL:]])
; CHECK-DAG: ![[#SIZE]] = distinct !DISubprogram(name: "size", {{.*}} declaration: ![[#METHOD]])
; CHECK-DAG: ![[#CALL]] = distinct !DILocation(line: 23, {{.*}}scope: ![[#PART:]])
; CHECK-DAG: ![[#PART]] = !DILexicalBlockFile(scope: ![[#BLOCK]], file: ![[#FILE]], discriminator: 2)

target triple = "spir64"

@origin = addrspace(1) global i32 0, !dbg !10

define spir_kernel void @walk(ptr addrspace(1) %list) !dbg !60 {
  %slot = alloca i32
    #dbg_declare(ptr %slot, !64, !DIExpression(), !DILocation(line: 22, scope: !63))
    #dbg_value(ptr addrspace(1) %list, !62, !DIExpression(), !DILocation(line: 20, scope: !60))
    #dbg_value(i32 4, !64, !DIExpression(DW_OP_plus_uconst, 1, DW_OP_stack_value, DW_OP_LLVM_fragment, 0, 16), !DILocation(line: 22, scope: !63))
  store i32 1, ptr addrspace(1) %list, !dbg !DILocation(line: 13, column: 9, scope: !70, inlinedAt: !71)
  ret void, !dbg !DILocation(line: 25, scope: !60)
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3}
!0 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus_14, file: !1, producer: "test", emissionKind: FullDebug, globals: !{!10}, imports: !{!12})
!1 = !DIFile(filename: "walk.cpp", directory: "/src", checksumkind: CSK_MD5, checksum: "0123456789abcdef0123456789abcdef")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !{i32 7, !"Dwarf Version", i32 4}
!4 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!5 = !DINamespace(name: "geo", scope: null)
!10 = !DIGlobalVariableExpression(var: !11, expr: !DIExpression())
!11 = distinct !DIGlobalVariable(name: "origin", scope: !5, file: !1, line: 2, type: !4, isDefinition: true)
!12 = !DIImportedEntity(tag: DW_TAG_imported_module, scope: !0, entity: !5, file: !1, line: 3)

!20 = !DICompositeType(tag: DW_TAG_structure_type, name: "Base", file: !1, line: 4, size: 32, elements: !{!21, !22})
!21 = !DIDerivedType(tag: DW_TAG_member, name: "bits", scope: !20, file: !1, line: 5, baseType: !4, size: 3, offset: 5, flags: DIFlagBitField, extraData: i64 0)
!22 = !DIDerivedType(tag: DW_TAG_member, name: "limit", scope: !20, file: !1, line: 6, baseType: !4, flags: DIFlagStaticMember, extraData: i32 7)

!30 = distinct !DICompositeType(tag: DW_TAG_class_type, name: "Node<int, 3>", file: !1, line: 8, size: 768, elements: !{!31, !32, !33, !34, !35}, templateParams: !{!36, !37, !38, !39}, identifier: "Node")
!31 = !DIDerivedType(tag: DW_TAG_inheritance, scope: !30, baseType: !20, flags: DIFlagPublic)
!32 = !DIDerivedType(tag: DW_TAG_member, name: "next", scope: !30, file: !1, line: 9, baseType: !41, size: 64, offset: 64)
!33 = !DIDerivedType(tag: DW_TAG_member, name: "lanes", scope: !30, file: !1, line: 10, baseType: !42, size: 256, offset: 256)
!34 = !DIDerivedType(tag: DW_TAG_member, name: "grid", scope: !30, file: !1, line: 11, baseType: !44, size: 192, offset: 512)
!35 = !DISubprogram(name: "size", scope: !30, file: !1, line: 12, type: !45, spFlags: 0)
!36 = !DITemplateTypeParameter(name: "T", type: !4)
!37 = !DITemplateValueParameter(name: "N", type: !4, value: i32 3)
!38 = !DITemplateValueParameter(name: "P", type: !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !4, size: 64), value: ptr addrspace(1) @origin)
!39 = !DITemplateValueParameter(tag: DW_TAG_GNU_template_parameter_pack, name: "Rest", value: !{!DITemplateValueParameter(tag: DW_TAG_GNU_template_template_param, name: "Holder", value: !"Box")})

!40 = !DIDerivedType(tag: DW_TAG_typedef, name: "List", file: !1, line: 15, baseType: !30)
!41 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !40, size: 64, dwarfAddressSpace: 1)
!42 = !DIDerivedType(tag: DW_TAG_typedef, name: "int8", file: !1, line: 1, baseType: !43)
!43 = !DICompositeType(tag: DW_TAG_array_type, baseType: !4, size: 256, flags: DIFlagVector, elements: !{!DISubrange(count: 8)})
!44 = !DICompositeType(tag: DW_TAG_array_type, baseType: !4, size: 192, elements: !{!DISubrange(count: 2), !DISubrange(count: 3)})
!45 = !DISubroutineType(types: !{!4, !DIDerivedType(tag: DW_TAG_reference_type, baseType: !DIDerivedType(tag: DW_TAG_const_type, baseType: !30))})
!46 = !DICompositeType(tag: DW_TAG_enumeration_type, name: "Side", file: !1, line: 17, baseType: !4, size: 32, flags: DIFlagEnumClass, elements: !{!DIEnumerator(name: "Left", value: -1)})

!60 = distinct !DISubprogram(name: "walk", file: !1, line: 20, type: !DISubroutineType(types: !{null, !41}), spFlags: DISPFlagDefinition, unit: !0)
!62 = !DILocalVariable(name: "list", arg: 1, scope: !60, file: !1, line: 20, type: !41)
!63 = distinct !DILexicalBlock(scope: !60, file: !1, line: 21, column: 3)
!64 = !DILocalVariable(name: "side", scope: !63, file: !1, line: 22, type: !46)
!70 = distinct !DISubprogram(name: "size", scope: !30, file: !1, line: 12, type: !45, spFlags: DISPFlagDefinition, unit: !0, declaration: !35)
!71 = distinct !DILocation(line: 23, column: 5, scope: !DILexicalBlockFile(scope: !63, file: !1, discriminator: 2))
