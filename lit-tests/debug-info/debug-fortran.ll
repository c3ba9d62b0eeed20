; The extended set has Fortran's modules, arrays and strings; the others get the nearest valid thing.

; RUN: env NO_SPIRV_VAL=1 llvm-spirv %s --spirv-debug-info-version=nonsemantic-shader-200 -o %t.spv
; RUN: llvm-spirv -r %t.spv -o - | llvm-dis | FileCheck %s --check-prefixes=EXTENDED,MODULE
; RUN: llvm-spirv %s -o %t.spv
; RUN: llvm-spirv -r %t.spv -o - | llvm-dis | FileCheck %s --check-prefix=VALID
; RUN: llvm-spirv %s --spirv-debug-info-version=nonsemantic-shader-100 -o %t.spv

; spirv-val takes no module for a scope.
; RUN: env NO_SPIRV_VAL=1 llvm-spirv %s --spirv-ext=+SPV_INTEL_debug_module -o %t.spv
; RUN: llvm-spirv -r %t.spv -o - | llvm-dis | FileCheck %s --check-prefix=MODULE

; MODULE-DAG: !DIModule(scope: null, name: "fields", file: ![[#]], line: 1)
; EXTENDED-DAG: language: DW_LANG_Fortran95
; EXTENDED-DAG: !DICompositeType(tag: DW_TAG_array_type, {{.*}} dataLocation: !DIExpression(DW_OP_push_object_address, DW_OP_deref))
; EXTENDED-DAG: !DISubrange(lowerBound: -2, upperBound: ![[#N:]], stride: 8)
; EXTENDED-DAG: ![[#N]] = !DILocalVariable(name: "n",
; EXTENDED-DAG: !DIStringType(name: "text", stringLength: ![[#N]])
; EXTENDED-DAG: !DIBasicType(name: "complex", size: 64, encoding: DW_ATE_complex_float)

; VALID-DAG: !DINamespace(name: "fields", scope: null)
; VALID-DAG: !DISubrange(count: -1,
; VALID-DAG: !DIBasicType(tag: DW_TAG_unspecified_type, name: "text")
; VALID-DAG: !DIBasicType(tag: DW_TAG_unspecified_type, name: "complex")

target triple = "spir64"

define spir_func void @solve() !dbg !4 {
  ret void, !dbg !DILocation(line: 9, scope: !4)
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_Fortran95, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "solve.f90", directory: "/src")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !DIModule(scope: null, name: "fields", file: !1, line: 1)
!4 = distinct !DISubprogram(name: "solve", scope: !3, file: !1, line: 3, type: !DISubroutineType(types: !{null}), spFlags: DISPFlagDefinition, unit: !0, retainedNodes: !{!5, !6, !7})
!5 = !DILocalVariable(name: "n", scope: !4, type: !DIBasicType(name: "integer", size: 32, encoding: DW_ATE_signed))
!6 = !DILocalVariable(name: "title", scope: !4, type: !DIStringType(name: "text", stringLength: !5))
!7 = !DILocalVariable(name: "values", scope: !4, type: !8)
!8 = !DICompositeType(tag: DW_TAG_array_type, baseType: !9, elements: !{!DISubrange(lowerBound: -2, upperBound: !5, stride: 8)}, dataLocation: !DIExpression(DW_OP_push_object_address, DW_OP_deref))
!9 = !DIBasicType(name: "complex", size: 64, encoding: DW_ATE_complex_float)
