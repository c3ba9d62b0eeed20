; A value that only debug information has never fails a translation, and never calls for an extension.

; RUN: llvm-spirv %s -o %t.spv
; RUN: spirv-dis %t.spv | FileCheck %s --implicit-check-not=OpExtension
; RUN: llvm-spirv %s --spirv-debug-info-version=nonsemantic-shader-100 -o %t.spv

; CHECK-COUNT-14: DebugValue
; CHECK: OpReturn

target triple = "spir64"

@table = addrspace(1) global [4 x i32] zeroinitializer

define spir_kernel void @k() !dbg !4 {
    #dbg_value(i128 18446744073709551616, !5, !DIExpression(), !6)
    #dbg_value(i19 5, !5, !DIExpression(), !6)
    #dbg_value(i1000 poison, !5, !DIExpression(), !6)
    #dbg_value(bfloat 1.0, !5, !DIExpression(), !6)
    #dbg_value(fp128 0xL00000000000000003FFF000000000000, !5, !DIExpression(), !6)
    #dbg_value(<5 x float> zeroinitializer, !5, !DIExpression(), !6)
    #dbg_value(<2 x ptr> zeroinitializer, !5, !DIExpression(), !6)
    #dbg_value([0 x i32] poison, !5, !DIExpression(), !6)
    #dbg_value({i7, float} {i7 1, float 2.0}, !5, !DIExpression(), !6)
    #dbg_value(ptr @k, !5, !DIExpression(), !6)
    #dbg_value(i64 ptrtoint (ptr @k to i64), !5, !DIExpression(), !6)
    #dbg_value(ptr addrspace(77) null, !5, !DIExpression(), !6)
    #dbg_value(ptr addrspace(1) getelementptr (i8, ptr addrspace(1) @table, i64 4), !5, !DIExpression(), !6)
    #dbg_value(ptr addrspace(3) addrspacecast (ptr addrspace(1) @table to ptr addrspace(3)), !5, !DIExpression(), !6)
  ret void
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_OpenCL, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "k.cl", directory: "/src")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!4 = distinct !DISubprogram(name: "k", file: !1, line: 1, spFlags: DISPFlagDefinition, unit: !0)
!5 = !DILocalVariable(name: "x", scope: !4, file: !1, line: 2, type: !DIBasicType(name: "thing"))
!6 = !DILocation(line: 2, column: 3, scope: !4)
