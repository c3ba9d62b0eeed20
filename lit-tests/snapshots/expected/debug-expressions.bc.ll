; ModuleID = '<stdin>'
source_filename = "<stdin>"
target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64-unknown-unknown"

; Function Attrs: nounwind
define spir_func i32 @f(i32 %a, i32 %b, i1 %c) #0 !dbg !8 {
entry:
  %pair = alloca [2 x i32], align 4
    #dbg_value(i32 %a, !12, !DIExpression(DW_OP_constu, 3, DW_OP_mul, DW_OP_stack_value, DW_OP_LLVM_fragment, 8, 8), !15)
    #dbg_value(!DIArgList(i32 %a, i32 %b), !12, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus, DW_OP_stack_value), !15)
    #dbg_value(!DIArgList(i32 %b), !12, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_lit0, DW_OP_minus, DW_OP_stack_value), !15)
    #dbg_value(i32 undef, !12, !DIExpression(), !15)
    #dbg_value(i32 undef, !12, !DIExpression(), !15)
  %second = getelementptr [2 x i32], ptr %pair, i64 0, i64 1
    #dbg_declare(ptr %second, !14, !DIExpression(), !15)
  store i32 %a, ptr %second, align 4
  br i1 %c, label %then, label %end

then:                                             ; preds = %entry
  %sum = add i32 %a, %b, !dbg !15
    #dbg_value(i32 %sum, !12, !DIExpression(), !15)
  br label %end

end:                                              ; preds = %then, %entry
  %result = phi i32 [ 0, %entry ], [ %sum, %then ]
    #dbg_value(i32 undef, !12, !DIExpression(), !15)
  ret i32 %result, !dbg !16
}

attributes #0 = { nounwind }

!llvm.module.flags = !{!0}
!llvm.dbg.cu = !{!1}
!spirv.MemoryModel = !{!3}
!opencl.enable.FP_CONTRACT = !{}
!spirv.Source = !{!4}
!opencl.spir.version = !{!5}
!opencl.used.extensions = !{!6}
!opencl.used.optional.core.features = !{!6}
!spirv.Generator = !{!7}

!0 = !{i32 2, !"Debug Info Version", i32 3}
!1 = distinct !DICompileUnit(language: DW_LANG_OpenCL, file: !2, producer: "spirv", isOptimized: false, runtimeVersion: 0, emissionKind: FullDebug)
!2 = !DIFile(filename: "f.cl", directory: "/src")
!3 = !{i32 2, i32 2}
!4 = !{i32 0, i32 0}
!5 = !{i32 1, i32 2}
!6 = !{}
!7 = !{i16 0, i16 0}
!8 = distinct !DISubprogram(name: "f", scope: null, file: !2, line: 1, type: !9, spFlags: DISPFlagDefinition, unit: !1, templateParams: !6, retainedNodes: !11)
!9 = !DISubroutineType(types: !10)
!10 = !{null}
!11 = !{!12, !14}
!12 = !DILocalVariable(name: "x", scope: !8, file: !2, line: 2, type: !13)
!13 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!14 = !DILocalVariable(name: "y", scope: !8, file: !2, line: 3, type: !13)
!15 = !DILocation(line: 2, column: 3, scope: !8)
!16 = !DILocation(line: 0, scope: !8)
