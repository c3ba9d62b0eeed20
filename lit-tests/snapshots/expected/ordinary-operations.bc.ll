; ModuleID = '<stdin>'
source_filename = "<stdin>"
target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64-unknown-unknown"

%structtype = type { i32, <2 x i32> }

; Function Attrs: nounwind
define spir_func i1 @scalars(i32 %a, i32 %b, float %x, i1 %p, ptr addrspace(1) %q) #0 {
  %sum = add nsw i32 %a, %b
  %rest = urem i32 %sum, %b
  %narrow = trunc i32 %rest to i8
  %wide = sext i8 %narrow to i64
  %product = fmul nnan nsz float %x, 2.000000e+00
  %less = fcmp ult float %product, %x
  %differ = icmp ne i1 %less, %p
  %missing = icmp eq ptr addrspace(1) %q, null
  %both = and i1 %differ, %missing
  ret i1 %both
}

; Function Attrs: nounwind
define spir_func %structtype @composites(<4 x i32> %v, i32 %i, %structtype %s) #0 {
  %fixed = extractelement <4 x i32> %v, i32 3
  %set = insertelement <4 x i32> %v, i32 %fixed, i32 0
  %moved = insertelement <4 x i32> %set, i32 %fixed, i32 %i
  %pair = shufflevector <4 x i32> %moved, <4 x i32> %v, <2 x i32> <i32 5, i32 poison>
  %whole = insertvalue %structtype %s, <2 x i32> %pair, 1
  ret %structtype %whole
}

; Function Attrs: nounwind
define spir_func i32 @branches(i64 %key) #0 {
start:
  switch i64 %key, label %end [
    i64 4294967297, label %again
  ]

again:                                            ; preds = %again, %start
  %count = phi i32 [ 0, %start ], [ %next, %again ]
  %next = add i32 %count, 1
  %done = icmp eq i32 %next, 9
  br i1 %done, label %end, label %again

end:                                              ; preds = %again, %start
  ret i32 0
}

; Function Attrs: nounwind
define spir_func void @memory(ptr addrspace(1) %from) #0 {
  %own = alloca [4 x i32], align 16
  call void @llvm.lifetime.start.p0(ptr %own)
  call void @llvm.memcpy.p0.p1.i64(ptr align 16 %own, ptr addrspace(1) align 4 %from, i64 16, i1 false)
  %third = getelementptr inbounds [4 x i32], ptr %own, i64 0, i64 2
  %value = load volatile i32, ptr %third, align 8, !nontemporal !5
  call void @llvm.lifetime.end.p0(ptr %own)
  ret void
}

declare void @llvm.lifetime.start.i64(i64)

; Function Attrs: nocallback nofree nounwind willreturn memory(argmem: readwrite)
declare void @llvm.memcpy.p0.p1.i64(ptr noalias writeonly captures(none), ptr addrspace(1) noalias readonly captures(none), i64, i1 immarg) #1

declare void @llvm.lifetime.end.i64(i64)

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.start.p0(ptr captures(none)) #2

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.end.p0(ptr captures(none)) #2

attributes #0 = { nounwind }
attributes #1 = { nocallback nofree nounwind willreturn memory(argmem: readwrite) }
attributes #2 = { nocallback nofree nosync nounwind willreturn memory(argmem: readwrite) }

!spirv.MemoryModel = !{!0}
!opencl.enable.FP_CONTRACT = !{}
!spirv.Source = !{!1}
!opencl.spir.version = !{!2}
!opencl.used.extensions = !{!3}
!opencl.used.optional.core.features = !{!3}
!spirv.Generator = !{!4}

!0 = !{i32 2, i32 2}
!1 = !{i32 0, i32 0}
!2 = !{i32 1, i32 2}
!3 = !{}
!4 = !{i16 0, i16 0}
!5 = !{i32 1}
