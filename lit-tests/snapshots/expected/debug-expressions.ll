target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64-unknown-unknown"

define spir_func i32 @f(i32 %a, i32 %b, i1 %c) #0 !dbg !9 {
entry:
  %pair = alloca [2 x i32], align 4
  call void @llvm.dbg.value(metadata i32 %a, metadata !14, metadata !DIExpression(DW_OP_constu, 3, DW_OP_mul, DW_OP_stack_value, DW_OP_LLVM_fragment, 8, 8)), !dbg !17
  call void @llvm.dbg.value(metadata !DIArgList(i32 %a, i32 %b), metadata !14, metadata !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus, DW_OP_stack_value)), !dbg !17
  call void @llvm.dbg.value(metadata !DIArgList(i32 %b), metadata !14, metadata !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_lit0, DW_OP_minus, DW_OP_stack_value)), !dbg !17
  call void @llvm.dbg.value(metadata i32 undef, metadata !14, metadata !DIExpression()), !dbg !17
  call void @llvm.dbg.value(metadata i32 undef, metadata !14, metadata !DIExpression()), !dbg !17
  %second = getelementptr [2 x i32], [2 x i32]* %pair, i64 0, i64 1
  call void @llvm.dbg.declare(metadata i32* %second, metadata !16, metadata !DIExpression()), !dbg !18
  store i32 %a, i32* %second, align 4
  br i1 %c, label %then, label %end

then:                                             ; preds = %entry
  %sum = add i32 %a, %b, !dbg !19
  call void @llvm.dbg.value(metadata i32 %sum, metadata !14, metadata !DIExpression()), !dbg !19
  br label %end

end:                                              ; preds = %then, %entry
  %result = phi i32 [ 0, %entry ], [ %sum, %then ]
  call void @llvm.dbg.value(metadata i32 undef, metadata !14, metadata !DIExpression()), !dbg !20
  ret i32 %result, !dbg !21
}

declare void @llvm.dbg.declare(metadata, metadata, metadata)

declare void @llvm.dbg.value(metadata, metadata, metadata)

attributes #0 = { nounwind }

!llvm.module.flags = !{!0}
!llvm.dbg.cu = !{!1}
!spirv.MemoryModel = !{!3}
!opencl.enable.FP_CONTRACT = !{}
!spirv.Source = !{!4}
!opencl.spir.version = !{!5}
!opencl.used.extensions = !{!6}
!opencl.used.optional.core.features = !{!7}
!spirv.Generator = !{!8}

!0 = !{i32 2, !"Debug Info Version", i32 3}
!1 = distinct !DICompileUnit(language: DW_LANG_OpenCL, file: !2, producer: "spirv", isOptimized: false, emissionKind: FullDebug, splitDebugInlining: true)
!2 = !DIFile(filename: "f.cl", directory: "/src")
!3 = !{i32 2, i32 2}
!4 = !{i32 0, i32 0}
!5 = !{i32 1, i32 2}
!6 = !{}
!7 = !{}
!8 = !{i16 0, i16 0}
!9 = distinct !DISubprogram(name: "f", scope: null, file: !2, line: 1, type: !10, spFlags: DISPFlagDefinition, unit: !1, templateParams: !12, retainedNodes: !13)
!10 = !DISubroutineType(types: !11)
!11 = !{null}
!12 = !{}
!13 = !{!14, !16}
!14 = !DILocalVariable(name: "x", scope: !9, file: !2, line: 2, type: !15)
!15 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!16 = !DILocalVariable(name: "y", scope: !9, file: !2, line: 3, type: !15)
!17 = !DILocation(line: 2, column: 3, scope: !9)
!18 = !DILocation(line: 2, column: 3, scope: !9)
!19 = !DILocation(line: 2, column: 3, scope: !9)
!20 = !DILocation(line: 2, column: 3, scope: !9)
!21 = !DILocation(line: 0, scope: !9)
