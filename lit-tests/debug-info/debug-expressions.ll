; A location that a set cannot express is dropped, and its variable stays, as optimised out.

; RUN: llvm-spirv %s -o %t.spv
; RUN: llvm-spirv -r %t.spv -o - | llvm-dis | FileCheck %s --check-prefixes=CHECK,STANDARD
; RUN: llvm-spirv %s --spirv-debug-info-version=nonsemantic-shader-100 --spirv-max-version=1.0 -o %t.spv
; RUN: llvm-spirv -r %t.spv -o - | llvm-dis | FileCheck %s --check-prefixes=CHECK,STANDARD

; spirv-val does not know the added operations.
; RUN: env NO_SPIRV_VAL=1 llvm-spirv %s --spirv-allow-extra-diexpressions -o %t.spv
; RUN: llvm-spirv -r %t.spv -o - | llvm-dis | FileCheck %s --check-prefixes=CHECK,EXTRA
; RUN: env NO_SPIRV_VAL=1 llvm-spirv %s --spirv-debug-info-version=nonsemantic-shader-200 -o %t.spv
; RUN: llvm-spirv -r %t.spv -o %t.bc
; RUN: llvm-dis %t.bc -o - | FileCheck %s --check-prefixes=CHECK,EXTENDED
; RUN: opt-14 -verify -S %t.bc 2>&1 | FileCheck %s --check-prefix=OLD

; OLD-NOT: invalid debug info
; OLD: call void @llvm.dbg.value(metadata !DIArgList(i32 %a, i32 %b),

target triple = "spir64"

define spir_func i32 @f(i32 %a, i32 %b, i1 %c) !dbg !4 {
entry:
  %pair = alloca [2 x i32]
; STANDARD: #dbg_value(i32 undef, ![[#]], !DIExpression(DW_OP_LLVM_fragment, 8, 8),
; EXTRA: #dbg_value(i32 %a, ![[#]], !DIExpression(DW_OP_constu, 3, DW_OP_mul, DW_OP_stack_value, DW_OP_LLVM_fragment, 8, 8),
; EXTENDED: #dbg_value(i32 %a, ![[#]], !DIExpression(DW_OP_constu, 3, DW_OP_mul, DW_OP_stack_value, DW_OP_LLVM_fragment, 8, 8),
    #dbg_value(i32 %a, !5, !DIExpression(DW_OP_constu, 3, DW_OP_mul, DW_OP_stack_value, DW_OP_LLVM_fragment, 8, 8), !6)

; STANDARD-NEXT: #dbg_value(i32 undef, ![[#]], !DIExpression(),
; EXTRA-NEXT: #dbg_value(i32 undef, ![[#]], !DIExpression(),
; EXTENDED-NEXT: #dbg_value(!DIArgList(i32 %a, i32 %b), ![[#]], !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus, DW_OP_stack_value),
    #dbg_value(!DIArgList(i32 %a, i32 %b), !5, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus, DW_OP_stack_value), !6)

; STANDARD-NEXT: #dbg_value(i32 %b, ![[#]], !DIExpression(DW_OP_constu, 0, DW_OP_minus, DW_OP_stack_value),
    #dbg_value(!DIArgList(i32 %b), !5, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_lit0, DW_OP_minus, DW_OP_stack_value), !6)

; A value that would need an extension, and a value that is not there yet.
; STANDARD-NEXT: #dbg_value({{.*}} undef,
; STANDARD-NEXT: #dbg_value(i32 undef,
    #dbg_value(ptr @f, !5, !DIExpression(), !6)
    #dbg_value(i32 %sum, !5, !DIExpression(), !6)

; CHECK: %second = getelementptr
; CHECK-NEXT: #dbg_declare(ptr %second, ![[#]], !DIExpression(),
  %second = getelementptr [2 x i32], ptr %pair, i64 0, i64 1
    #dbg_declare(ptr %second, !7, !DIExpression(), !6)
  store i32 %a, ptr %second
  br i1 %c, label %then, label %end

then:
; CHECK: %sum = add
; CHECK-NEXT: #dbg_value(i32 %sum,
  %sum = add i32 %a, %b, !dbg !6
    #dbg_value(i32 %sum, !5, !DIExpression(), !6)
  br label %end

end:
; A value whose definition does not dominate the record.
; CHECK: %result = phi
; CHECK-NEXT: #dbg_value(i32 undef,
  %result = phi i32 [ 0, %entry ], [ %sum, %then ], !dbg !6
    #dbg_value(i32 %sum, !5, !DIExpression(), !6)
; CHECK-NEXT: ret i32 %result, !dbg ![[#NOWHERE:]]
; CHECK: ![[#NOWHERE]] = !DILocation(line: 0,
  ret i32 %result, !dbg !DILocation(line: 0, scope: !4)
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_OpenCL, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "f.cl", directory: "/src")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!4 = distinct !DISubprogram(name: "f", file: !1, line: 1, type: !DISubroutineType(types: !{}), spFlags: DISPFlagDefinition, unit: !0)
!5 = !DILocalVariable(name: "x", scope: !4, file: !1, line: 2, type: !3)
!6 = !DILocation(line: 2, column: 3, scope: !4)
!7 = !DILocalVariable(name: "y", scope: !4, file: !1, line: 3, type: !3)
