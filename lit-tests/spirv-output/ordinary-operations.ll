; Each ordinary operation becomes its instruction, with its operands in SPIR-V's order.
; RUN: llvm-spirv %s -o %t.spv
; RUN: spirv-dis %t.spv | FileCheck %s

target triple = "spir64"

; CHECK-DAG: OpDecorate %sum NoSignedWrap
; CHECK-DAG: OpDecorate %product FPFastMathMode NotNaN|NSZ

; CHECK-LABEL: %scalars = OpFunction
define spir_func i1 @scalars(i32 %a, i32 %b, float %x, i1 %p, ptr addrspace(1) %q) {
  ; CHECK: %sum = OpIAdd %uint %a %b
  %sum = add nsw i32 %a, %b
  ; CHECK: %rest = OpUMod %uint %sum %b
  %rest = urem i32 %sum, %b
  ; CHECK: %narrow = OpUConvert %uchar %rest
  %narrow = trunc i32 %rest to i8
  ; CHECK: %wide = OpSConvert %ulong %narrow
  %wide = sext i8 %narrow to i64
  ; CHECK: %product = OpFMul %float %x %float_2
  %product = fmul nnan nsz float %x, 2.0
  ; CHECK: %less = OpFUnordLessThan %bool %product %x
  %less = fcmp ult float %product, %x
  ; CHECK: %differ = OpLogicalNotEqual %bool %less %p
  %differ = xor i1 %less, %p
  ; CHECK: %missing = OpPtrEqual %bool %q
  %missing = icmp eq ptr addrspace(1) %q, null
  ; CHECK: %both = OpLogicalAnd %bool %differ %missing
  %both = and i1 %differ, %missing
  ret i1 %both
}

; CHECK-LABEL: %composites = OpFunction
define spir_func { i32, <2 x i32> } @composites(<4 x i32> %v, i32 %i, { i32, <2 x i32> } %s) {
  ; CHECK: %fixed = OpCompositeExtract %uint %v 3
  %fixed = extractelement <4 x i32> %v, i32 3
  ; CHECK: %set = OpCompositeInsert %v4uint %fixed %v 0
  %set = insertelement <4 x i32> %v, i32 %fixed, i32 0
  ; CHECK: %moved = OpVectorInsertDynamic %v4uint %set %fixed %i
  %moved = insertelement <4 x i32> %set, i32 %fixed, i32 %i
  ; CHECK: %pair = OpVectorShuffle %v2uint %moved %v 5 4294967295
  %pair = shufflevector <4 x i32> %moved, <4 x i32> %v, <2 x i32> <i32 5, i32 poison>
  ; CHECK: %whole = OpCompositeInsert %{{.*}} %pair %s 1
  %whole = insertvalue { i32, <2 x i32> } %s, <2 x i32> %pair, 1
  ret { i32, <2 x i32> } %whole
}

; CHECK-LABEL: %branches = OpFunction
define spir_func i32 @branches(i64 %key) {
start:
  ; CHECK: OpSwitch %key %end 4294967297 %again
  switch i64 %key, label %end [ i64 4294967297, label %again ]
again:
  ; CHECK: %count = OpPhi %uint %uint_0 %start %next %again
  %count = phi i32 [ 0, %start ], [ %next, %again ]
  %next = add i32 %count, 1
  %done = icmp eq i32 %next, 9
  ; CHECK: OpBranchConditional %done %end %again
  br i1 %done, label %end, label %again
end:
  ret i32 0
}

; CHECK-LABEL: %memory = OpFunction
define spir_func void @memory(ptr addrspace(1) %from) {
  ; CHECK: %own = OpVariable %{{.*}} Function
  %own = alloca [4 x i32], align 16
  ; CHECK: OpLifetimeStart %own 0
  call void @llvm.lifetime.start.p0(ptr %own)
  ; CHECK: OpCopyMemorySized %own %from %ulong_16 Aligned 16 Aligned 4
  call void @llvm.memcpy.p0.p1.i64(ptr align 16 %own, ptr addrspace(1) align 4 %from, i64 16, i1 false)
  ; CHECK-NOT: OpCopyMemorySized
  call void @llvm.memcpy.p0.p1.i64(ptr %own, ptr addrspace(1) %from, i64 0, i1 false)
  ; CHECK: %third = OpInBoundsPtrAccessChain %_ptr_Function_uint %own %ulong_0 %ulong_2
  %third = getelementptr inbounds [4 x i32], ptr %own, i64 0, i64 2
  ; CHECK: %value = OpLoad %uint %third Volatile|Aligned|Nontemporal 8
  %value = load volatile i32, ptr %third, align 8, !nontemporal !0
  ; CHECK: OpLifetimeStop %own 0
  call void @llvm.lifetime.end.p0(ptr %own)
  ret void
}

!0 = !{i32 1}
