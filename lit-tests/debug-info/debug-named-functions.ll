; The functions that debug information names: a template's argument, and the target of a trampoline.
; RUN: llvm-spirv %s -o %t.spv
; RUN: llvm-spirv -r %t.spv -o - | llvm-dis | FileCheck %s
; RUN: llvm-spirv-rs %s --spirv-debug-info-version=nonsemantic-shader-200 -o %t.spv
; RUN: llvm-spirv -r %t.spv -o - | llvm-dis | FileCheck %s --check-prefixes=CHECK,EXTENDED

; EXTENDED: !DISubprogram(name: "apply",{{.*}} targetFuncName: "step")
; CHECK: !DITemplateValueParameter(name: "F", type: ![[#]], value: ptr @step)

target triple = "spir64-unknown-unknown"

define spir_func void @step() {
  ret void
}

define spir_func void @apply() !dbg !3 {
  ret void, !dbg !7
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus_14, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "apply.cpp", directory: "/src")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "apply", file: !1, line: 3, type: !4, spFlags: DISPFlagDefinition, unit: !0, templateParams: !{!5}, targetFuncName: "step")
!4 = !DISubroutineType(types: !{null})
!5 = !DITemplateValueParameter(name: "F", type: !6, value: ptr @step)
!6 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !4, size: 64)
!7 = !DILocation(line: 4, column: 1, scope: !3)
