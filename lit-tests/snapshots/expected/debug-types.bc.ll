; ModuleID = '<stdin>'
source_filename = "<stdin>"
target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64-unknown-unknown"

@origin = addrspace(1) global i32 0, !dbg !0

; Function Attrs: nounwind
define spir_kernel void @walk(ptr addrspace(1) %list) #0 !dbg !20 !kernel_arg_addr_space !60 !kernel_arg_access_qual !61 !kernel_arg_type !62 !kernel_arg_type_qual !63 !kernel_arg_base_type !62 {
  %slot = alloca i32, align 4
    #dbg_declare(ptr %slot, !57, !DIExpression(), !64)
    #dbg_value(ptr addrspace(1) %list, !59, !DIExpression(), !65)
    #dbg_value(i32 4, !57, !DIExpression(DW_OP_plus_uconst, 1, DW_OP_stack_value, DW_OP_LLVM_fragment, 0, 16), !64)
  store i32 1, ptr addrspace(1) %list, align 4, !dbg !66
  ret void, !dbg !70
}

attributes #0 = { nounwind }

!llvm.module.flags = !{!5, !6}
!llvm.dbg.cu = !{!7}
!spirv.MemoryModel = !{!15}
!opencl.enable.FP_CONTRACT = !{}
!spirv.Source = !{!16}
!opencl.spir.version = !{!17}
!opencl.used.extensions = !{!18}
!opencl.used.optional.core.features = !{!18}
!spirv.Generator = !{!19}

!0 = !DIGlobalVariableExpression(var: !1, expr: !DIExpression())
!1 = distinct !DIGlobalVariable(name: "origin", scope: !2, file: !3, line: 2, type: !4, isLocal: false, isDefinition: true)
!2 = !DINamespace(name: "geo", scope: null)
!3 = !DIFile(filename: "walk.cpp", directory: "/src", checksumkind: CSK_MD5, checksum: "0123456789abcdef0123456789abcdef")
!4 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!5 = !{i32 7, !"Dwarf Version", i32 4}
!6 = !{i32 2, !"Debug Info Version", i32 3}
!7 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus_17, file: !3, producer: "test", isOptimized: false, runtimeVersion: 0, emissionKind: FullDebug, enums: !8, globals: !12, imports: !13)
!8 = !{!9}
!9 = !DICompositeType(tag: DW_TAG_enumeration_type, name: "Side", file: !3, line: 17, baseType: !4, size: 32, flags: DIFlagEnumClass, elements: !10)
!10 = !{!11}
!11 = !DIEnumerator(name: "Left", value: -1)
!12 = !{!0}
!13 = !{!14}
!14 = !DIImportedEntity(tag: DW_TAG_imported_module, scope: !7, entity: !2, file: !3, line: 3)
!15 = !{i32 2, i32 2}
!16 = !{i32 0, i32 0}
!17 = !{i32 1, i32 2}
!18 = !{}
!19 = !{i16 0, i16 0}
!20 = distinct !DISubprogram(name: "walk", scope: null, file: !3, line: 20, type: !21, spFlags: DISPFlagDefinition, unit: !7, templateParams: !18, retainedNodes: !56)
!21 = !DISubroutineType(types: !22)
!22 = !{null, !23}
!23 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !24, size: 64, dwarfAddressSpace: 1)
!24 = !DIDerivedType(tag: DW_TAG_typedef, name: "List", file: !3, line: 15, baseType: !25)
!25 = distinct !DICompositeType(tag: DW_TAG_class_type, name: "Node<int, 3>", file: !3, line: 8, size: 768, elements: !26, templateParams: !50, identifier: "Node")
!26 = !{!27, !32, !33, !38, !45}
!27 = !DIDerivedType(tag: DW_TAG_inheritance, scope: !25, baseType: !28, flags: DIFlagPublic)
!28 = !DICompositeType(tag: DW_TAG_structure_type, name: "Base", file: !3, line: 4, size: 32, elements: !29)
!29 = !{!30, !31}
!30 = !DIDerivedType(tag: DW_TAG_member, name: "bits", scope: !28, file: !3, line: 5, baseType: !4, size: 3, offset: 5, flags: DIFlagPublic | DIFlagBitField, extraData: i64 0)
!31 = !DIDerivedType(tag: DW_TAG_member, name: "limit", scope: !28, file: !3, line: 6, baseType: !4, flags: DIFlagPublic | DIFlagStaticMember, extraData: i32 7)
!32 = !DIDerivedType(tag: DW_TAG_member, name: "next", scope: !25, file: !3, line: 9, baseType: !23, size: 64, offset: 64, flags: DIFlagPrivate)
!33 = !DIDerivedType(tag: DW_TAG_member, name: "lanes", scope: !25, file: !3, line: 10, baseType: !34, size: 256, offset: 256, flags: DIFlagPrivate)
!34 = !DIDerivedType(tag: DW_TAG_typedef, name: "int8", file: !3, line: 1, baseType: !35)
!35 = !DICompositeType(tag: DW_TAG_array_type, baseType: !4, size: 256, flags: DIFlagVector, elements: !36)
!36 = !{!37}
!37 = !DISubrange(count: 8, lowerBound: 0)
!38 = !DIDerivedType(tag: DW_TAG_member, name: "grid", scope: !25, file: !3, line: 11, baseType: !39, size: 192, offset: 512, flags: DIFlagPrivate)
!39 = !DICompositeType(tag: DW_TAG_array_type, baseType: !40, size: 192, elements: !43)
!40 = !DICompositeType(tag: DW_TAG_array_type, baseType: !4, size: 96, elements: !41)
!41 = !{!42}
!42 = !DISubrange(count: 3, lowerBound: 0)
!43 = !{!44}
!44 = !DISubrange(count: 2, lowerBound: 0)
!45 = !DISubprogram(name: "size", scope: !25, file: !3, line: 12, type: !46, flags: DIFlagPrivate, spFlags: 0, templateParams: !18)
!46 = !DISubroutineType(types: !47)
!47 = !{!4, !48}
!48 = !DIDerivedType(tag: DW_TAG_reference_type, baseType: !49, size: 64)
!49 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !25)
!50 = !{!51, !52, !53, !55}
!51 = !DITemplateTypeParameter(name: "T", type: !4)
!52 = !DITemplateValueParameter(name: "N", type: !4, value: i32 3)
!53 = !DITemplateValueParameter(name: "P", type: !54, value: ptr addrspace(1) @origin)
!54 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !4, size: 64)
!55 = !DITemplateValueParameter(tag: DW_TAG_GNU_template_template_param, name: "Holder", value: !"Box")
!56 = !{!57, !59}
!57 = !DILocalVariable(name: "side", scope: !58, file: !3, line: 22, type: !9)
!58 = distinct !DILexicalBlock(scope: !20, file: !3, line: 21, column: 3)
!59 = !DILocalVariable(name: "list", arg: 1, scope: !20, file: !3, line: 20, type: !23)
!60 = !{i32 1}
!61 = !{!"none"}
!62 = !{!"int*"}
!63 = !{!""}
!64 = !DILocation(line: 22, scope: !58)
!65 = !DILocation(line: 20, scope: !20)
!66 = !DILocation(line: 13, column: 9, scope: !67, inlinedAt: !68)
!67 = distinct !DISubprogram(name: "size", scope: !25, file: !3, line: 12, type: !46, flags: DIFlagPrivate, spFlags: DISPFlagDefinition, unit: !7, templateParams: !18, declaration: !45)
!68 = distinct !DILocation(line: 23, scope: !69)
!69 = !DILexicalBlockFile(scope: !58, file: !3, discriminator: 2)
!70 = !DILocation(line: 25, scope: !20)
