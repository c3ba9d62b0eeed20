target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64-unknown-unknown"

@origin = addrspace(1) global i32 0, !dbg !0

define spir_kernel void @walk(i32 addrspace(1)* %list) #0 !dbg !22 !kernel_arg_addr_space !66 !kernel_arg_access_qual !67 !kernel_arg_type !68 !kernel_arg_type_qual !69 !kernel_arg_base_type !70 {
  %slot = alloca i32, align 4
  call void @llvm.dbg.declare(metadata i32* %slot, metadata !63, metadata !DIExpression()), !dbg !71
  call void @llvm.dbg.value(metadata i32 addrspace(1)* %list, metadata !65, metadata !DIExpression()), !dbg !72
  call void @llvm.dbg.value(metadata i32 4, metadata !63, metadata !DIExpression(DW_OP_plus_uconst, 1, DW_OP_stack_value, DW_OP_LLVM_fragment, 0, 16)), !dbg !73
  store i32 1, i32 addrspace(1)* %list, align 4, !dbg !74
  ret void, !dbg !79
}

declare void @llvm.dbg.declare(metadata, metadata, metadata)

declare void @llvm.dbg.value(metadata, metadata, metadata)

attributes #0 = { nounwind }

!llvm.module.flags = !{!5, !6}
!llvm.dbg.cu = !{!7}
!spirv.MemoryModel = !{!16}
!opencl.enable.FP_CONTRACT = !{}
!spirv.Source = !{!17}
!opencl.spir.version = !{!18}
!opencl.used.extensions = !{!19}
!opencl.used.optional.core.features = !{!20}
!spirv.Generator = !{!21}

!0 = !DIGlobalVariableExpression(var: !1, expr: !DIExpression())
!1 = distinct !DIGlobalVariable(name: "origin", scope: !2, file: !3, line: 2, type: !4, isLocal: false, isDefinition: true)
!2 = !DINamespace(name: "geo", scope: null)
!3 = !DIFile(filename: "walk.cpp", directory: "/src", checksumkind: CSK_MD5, checksum: "0123456789abcdef0123456789abcdef")
!4 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!5 = !{i32 7, !"Dwarf Version", i32 4}
!6 = !{i32 2, !"Debug Info Version", i32 3}
!7 = distinct !DICompileUnit(language: 42, file: !3, producer: "test", isOptimized: false, emissionKind: FullDebug, enums: !8, globals: !12, imports: !13, splitDebugInlining: true)
!8 = !{!9}
!9 = !DICompositeType(tag: DW_TAG_enumeration_type, name: "Side", file: !3, line: 17, baseType: !4, size: 32, flags: DIFlagEnumClass, elements: !10)
!10 = !{!11}
!11 = !DIEnumerator(name: "Left", value: -1)
!12 = !{!0}
!13 = !{!14}
!14 = !DIImportedEntity(tag: DW_TAG_imported_module, scope: !7, entity: !15, file: !3, line: 3)
!15 = !DINamespace(name: "geo", scope: null)
!16 = !{i32 2, i32 2}
!17 = !{i32 0, i32 0}
!18 = !{i32 1, i32 2}
!19 = !{}
!20 = !{}
!21 = !{i16 0, i16 0}
!22 = distinct !DISubprogram(name: "walk", scope: null, file: !3, line: 20, type: !23, spFlags: DISPFlagDefinition, unit: !7, templateParams: !61, retainedNodes: !62)
!23 = !DISubroutineType(types: !24)
!24 = !{null, !25}
!25 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !26, size: 64, dwarfAddressSpace: 1)
!26 = !DIDerivedType(tag: DW_TAG_typedef, name: "List", file: !3, line: 15, baseType: !27)
!27 = distinct !DICompositeType(tag: DW_TAG_class_type, name: "Node<int, 3>", file: !3, line: 8, size: 768, elements: !28, templateParams: !55, identifier: "Node")
!28 = !{!29, !34, !37, !42, !49}
!29 = !DIDerivedType(tag: DW_TAG_inheritance, scope: !27, baseType: !30, flags: DIFlagPublic)
!30 = !DICompositeType(tag: DW_TAG_structure_type, name: "Base", file: !3, line: 4, size: 32, elements: !31)
!31 = !{!32, !33}
!32 = !DIDerivedType(tag: DW_TAG_member, name: "bits", scope: !30, file: !3, line: 5, baseType: !4, size: 3, offset: 5, flags: DIFlagPublic | DIFlagBitField, extraData: i64 0)
!33 = !DIDerivedType(tag: DW_TAG_member, name: "limit", scope: !30, file: !3, line: 6, baseType: !4, flags: DIFlagPublic | DIFlagStaticMember, extraData: i32 7)
!34 = !DIDerivedType(tag: DW_TAG_member, name: "next", scope: !27, file: !3, line: 9, baseType: !35, size: 64, offset: 64, flags: DIFlagPrivate)
!35 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !36, size: 64, dwarfAddressSpace: 1)
!36 = !DIDerivedType(tag: DW_TAG_typedef, name: "List", file: !3, line: 15, baseType: !27)
!37 = !DIDerivedType(tag: DW_TAG_member, name: "lanes", scope: !27, file: !3, line: 10, baseType: !38, size: 256, offset: 256, flags: DIFlagPrivate)
!38 = !DIDerivedType(tag: DW_TAG_typedef, name: "int8", file: !3, line: 1, baseType: !39)
!39 = !DICompositeType(tag: DW_TAG_array_type, baseType: !4, size: 256, flags: DIFlagVector, elements: !40)
!40 = !{!41}
!41 = !DISubrange(count: 8, lowerBound: 0)
!42 = !DIDerivedType(tag: DW_TAG_member, name: "grid", scope: !27, file: !3, line: 11, baseType: !43, size: 192, offset: 512, flags: DIFlagPrivate)
!43 = !DICompositeType(tag: DW_TAG_array_type, baseType: !44, size: 192, elements: !47)
!44 = !DICompositeType(tag: DW_TAG_array_type, baseType: !4, size: 96, elements: !45)
!45 = !{!46}
!46 = !DISubrange(count: 3, lowerBound: 0)
!47 = !{!48}
!48 = !DISubrange(count: 2, lowerBound: 0)
!49 = !DISubprogram(name: "size", scope: !27, file: !3, line: 12, type: !50, flags: DIFlagPrivate, spFlags: 0, templateParams: !54)
!50 = !DISubroutineType(types: !51)
!51 = !{!4, !52}
!52 = !DIDerivedType(tag: DW_TAG_reference_type, baseType: !53, size: 64)
!53 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !27)
!54 = !{}
!55 = !{!56, !57, !58, !60}
!56 = !DITemplateTypeParameter(name: "T", type: !4)
!57 = !DITemplateValueParameter(name: "N", type: !4, value: i32 3)
!58 = !DITemplateValueParameter(name: "P", type: !59, value: i32 addrspace(1)* @origin)
!59 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !4, size: 64)
!60 = !DITemplateValueParameter(tag: DW_TAG_GNU_template_template_param, name: "Holder", value: !"Box")
!61 = !{}
!62 = !{!63, !65}
!63 = !DILocalVariable(name: "side", scope: !64, file: !3, line: 22, type: !9)
!64 = distinct !DILexicalBlock(scope: !22, file: !3, line: 21, column: 3)
!65 = !DILocalVariable(name: "list", arg: 1, scope: !22, file: !3, line: 20, type: !25)
!66 = !{i32 1}
!67 = !{!"none"}
!68 = !{!"int*"}
!69 = !{!""}
!70 = !{!"int*"}
!71 = !DILocation(line: 22, scope: !64)
!72 = !DILocation(line: 20, scope: !22)
!73 = !DILocation(line: 22, scope: !64)
!74 = !DILocation(line: 13, column: 9, scope: !75, inlinedAt: !77)
!75 = distinct !DISubprogram(name: "size", scope: !27, file: !3, line: 12, type: !50, flags: DIFlagPrivate, spFlags: DISPFlagDefinition, unit: !7, templateParams: !76, declaration: !49)
!76 = !{}
!77 = distinct !DILocation(line: 23, scope: !78)
!78 = !DILexicalBlockFile(scope: !64, file: !3, discriminator: 2)
!79 = !DILocation(line: 25, scope: !22)
