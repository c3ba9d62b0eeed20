; A little of most that bitcode can hold. The reader's tests change and damage it.

target triple = "spir64"

%pair = type { i32, [2 x float] }

@table = addrspace(2) constant [3 x %pair] [%pair { i32 1, [2 x float] [float 1.0, float 2.0] }, %pair zeroinitializer, %pair undef], section "tables", align 4
@second = addrspace(1) global ptr addrspace(2) getelementptr inbounds (%pair, ptr addrspace(2) @table, i64 1)
@greeting = internal unnamed_addr addrspace(2) constant [3 x i8] c"hi\00"
@same = internal alias i32 (ptr, i32), ptr @first

declare float @llvm.fabs.f32(float)

define internal spir_func i32 @first(ptr byval(%pair) align 4 %p, i32 range(i32 0, 9) %n) nounwind memory(argmem: read) {
  %whole = load %pair, ptr %p
  %changed = insertvalue %pair %whole, float 0.5, 1, 0
  %member = extractvalue %pair %changed, 0
  %sum = add nsw i32 %member, %n
  ret i32 %sum
}

define spir_kernel void @walk(ptr addrspace(1) %out, <4 x float> %v, i32 %count) !dbg !4 !reqd_work_group_size !14 {
entry:
  %local = alloca %pair, align 4
    #dbg_declare(ptr %local, !7, !DIExpression(), !9)
  br label %loop, !dbg !9
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %step ]
    #dbg_value(i32 %i, !15, !DIExpression(), !9)
  %wide = sext i32 %i to i64, !dbg !9
  %at = getelementptr inbounds float, ptr addrspace(1) %out, i64 %wide, !dbg !10
  switch i32 %i, label %step [ i32 1, label %lanes
                               i32 -2, label %atomics ]
lanes:
  %mixed = shufflevector <4 x float> %v, <4 x float> poison, <2 x i32> <i32 3, i32 poison>
  %lane = extractelement <2 x float> %mixed, i32 0
  %size = call fast float @llvm.fabs.f32(float %lane), !dbg !10
  %less = fcmp nnan olt float %size, 2.5
  %negated = fneg float %size
  %chosen = select i1 %less, float %size, float %negated
  store volatile float %chosen, ptr addrspace(1) %at, align 4
  br label %step
atomics:
  %called = call spir_func i32 @first(ptr byval(%pair) align 4 %local, i32 %i), !dbg !10
  %old = atomicrmw add ptr addrspace(1) %at, i32 %called syncscope("workgroup") acquire
  %tried = cmpxchg weak ptr addrspace(1) %at, i32 %old, i32 0 seq_cst monotonic
  fence release
  br label %step
step:
  %next = add nuw i32 %i, 1
    #dbg_value(!DIArgList(i32 %i, i32 1), !15, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus, DW_OP_stack_value), !10)
  %more = icmp slt i32 %next, %count
  br i1 %more, label %loop, label %done, !llvm.loop !12
done:
  ret void
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}

!0 = distinct !DICompileUnit(language: DW_LANG_OpenCL, file: !1, emissionKind: FullDebug, enums: !{!16})
!1 = !DIFile(filename: "sample.cl", directory: "/")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!4 = distinct !DISubprogram(name: "walk", file: !1, line: 1, type: !5, spFlags: DISPFlagDefinition, unit: !0)
!5 = !DISubroutineType(types: !{null, !3})
!6 = !DICompositeType(tag: DW_TAG_structure_type, name: "pair", file: !1, size: 96, elements: !{!8})
!7 = !DILocalVariable(name: "local", scope: !4, file: !1, line: 2, type: !6)
!8 = !DIDerivedType(tag: DW_TAG_member, name: "first", scope: !6, file: !1, baseType: !3, size: 32, offset: 32)
!9 = !DILocation(line: 2, column: 3, scope: !4)
!10 = !DILocation(line: 4, column: 5, scope: !11)
!11 = distinct !DILexicalBlock(scope: !4, file: !1, line: 3)
!12 = distinct !{!12, !13}
!13 = !{!"llvm.loop.unroll.disable"}
!14 = !{i32 4, i32 1, i32 1}
!15 = !DILocalVariable(name: "i", scope: !4, file: !1, line: 3, type: !3)
!16 = !DICompositeType(tag: DW_TAG_enumeration_type, name: "sign", file: !1, baseType: !3, size: 32, elements: !{!DIEnumerator(name: "minus", value: -1)})
