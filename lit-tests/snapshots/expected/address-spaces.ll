target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64-unknown-unknown"

@alone = internal addrspace(2) constant [2 x i32] [i32 100, i32 101], align 4
@mixed = internal addrspace(1) constant [2 x i32] [i32 3, i32 4], align 4
@seven = internal addrspace(1) global i32 7, align 4
@to_seven = internal addrspace(1) global i64 ptrtoint (i32 addrspace(1)* @seven to i64), align 8
@_ZZ6spacesE4tile = internal addrspace(3) global [2 x i32] poison, align 4
@.str = internal unnamed_addr addrspace(2) constant [66 x i8] c"__copy_from_alone copied nothing: the variable has only 8 bytes.\0A\00", align 1
@.str.1 = internal unnamed_addr addrspace(2) constant [66 x i8] c"__copy_from_mixed copied nothing: the variable has only 8 bytes.\0A\00", align 1
@.str.2 = internal unnamed_addr addrspace(2) constant [64 x i8] c"__copy_to_seven copied nothing: the variable has only 4 bytes.\0A\00", align 1
@.str.3 = internal unnamed_addr addrspace(2) constant [66 x i8] c"__copy_from_seven copied nothing: the variable has only 4 bytes.\0A\00", align 1
@.str.4 = internal unnamed_addr addrspace(2) constant [67 x i8] c"__copy_to_to_seven copied nothing: the variable has only 8 bytes.\0A\00", align 1
@.str.5 = internal unnamed_addr addrspace(2) constant [69 x i8] c"__copy_from_to_seven copied nothing: the variable has only 8 bytes.\0A\00", align 1

define internal spir_func i32 @_Z11only_sharedPKi.device(i32 addrspace(3)* nocapture readonly %0) #0 {
  %2 = load i32, i32 addrspace(3)* %0, align 4
  ret i32 %2
}

define internal spir_func i32 @_Z8anywherePKi.device(i32 addrspace(4)* nocapture readonly %0) #0 {
  %2 = load i32, i32 addrspace(4)* %0, align 4
  ret i32 %2
}

define internal spir_func i32 @_Z12other_threadv.device(i32 addrspace(3)* %dynamic_shared) #0 {
  %1 = call spir_func i64 @_Z12get_local_idj(i32 0) #2
  %2 = insertelement <3 x i64> poison, i64 %1, i32 0
  %3 = call spir_func i64 @_Z12get_local_idj(i32 1) #2
  %4 = insertelement <3 x i64> %2, i64 %3, i32 1
  %5 = call spir_func i64 @_Z12get_local_idj(i32 2) #2
  %6 = insertelement <3 x i64> %4, i64 %5, i32 2
  %7 = extractelement <3 x i64> %6, i32 0
  %8 = select i1 true, i64 %7, i64 0
  %9 = trunc i64 %8 to i32
  %10 = sub nsw i32 1, %9
  %11 = zext i32 %10 to i64
  %12 = getelementptr inbounds i32, i32 addrspace(3)* %dynamic_shared, i64 %11
  %13 = load i32, i32 addrspace(3)* %12, align 4
  ret i32 %13
}

define spir_kernel void @spaces(i32 addrspace(1)* nocapture readonly %0, i32 addrspace(1)* nocapture %1, i32 addrspace(3)* %dynamic_shared) #0 !kernel_arg_addr_space !6 !kernel_arg_access_qual !7 !kernel_arg_type !8 !kernel_arg_type_qual !9 !kernel_arg_base_type !10 {
  %3 = alloca i32, align 4
  %4 = call spir_func i64 @_Z12get_local_idj(i32 0) #2
  %5 = insertelement <3 x i64> poison, i64 %4, i32 0
  %6 = call spir_func i64 @_Z12get_local_idj(i32 1) #2
  %7 = insertelement <3 x i64> %5, i64 %6, i32 1
  %8 = call spir_func i64 @_Z12get_local_idj(i32 2) #2
  %9 = insertelement <3 x i64> %7, i64 %8, i32 2
  %10 = extractelement <3 x i64> %9, i32 0
  %11 = select i1 true, i64 %10, i64 0
  %12 = trunc i64 %11 to i32
  call void @llvm.lifetime.start.p0i32(i64 4, i32* %3)
  %13 = zext i32 %12 to i64
  %14 = bitcast [2 x i32] addrspace(2)* @alone to i32 addrspace(2)*
  %15 = getelementptr inbounds i32, i32 addrspace(2)* %14, i64 %13
  %16 = load i32, i32 addrspace(2)* %15, align 4
  %17 = load i64, i64 addrspace(1)* @to_seven, align 8
  %18 = inttoptr i64 %17 to i32 addrspace(4)*
  %19 = load i32, i32 addrspace(4)* %18, align 4
  %20 = add nsw i32 %19, %16
  store i32 %20, i32* %3, align 4
  %21 = getelementptr inbounds i32, i32 addrspace(1)* %0, i64 %13
  %22 = load i32, i32 addrspace(1)* %21, align 4
  %23 = add nsw i32 %22, 1
  %24 = bitcast [2 x i32] addrspace(3)* @_ZZ6spacesE4tile to i32 addrspace(3)*
  %25 = getelementptr inbounds i32, i32 addrspace(3)* %24, i64 %13
  store i32 %23, i32 addrspace(3)* %25, align 4
  %26 = load i32, i32 addrspace(1)* %21, align 4
  %27 = sub nsw i32 0, %26
  %28 = getelementptr inbounds i32, i32 addrspace(3)* %dynamic_shared, i64 %13
  store i32 %27, i32 addrspace(3)* %28, align 4
  call spir_func void @_Z7barrierj(i32 3) #3
  %29 = shl nuw nsw i32 %12, 2
  %30 = zext i32 %29 to i64
  %31 = getelementptr inbounds i32, i32 addrspace(1)* %1, i64 %30
  %32 = sub nsw i32 1, %12
  %33 = sext i32 %32 to i64
  %34 = getelementptr inbounds i32, i32 addrspace(3)* %24, i64 %33
  %35 = call spir_func i32 @_Z11only_sharedPKi.device(i32 addrspace(3)* nocapture readonly %34) #0
  store i32 %35, i32 addrspace(1)* %31, align 4
  %36 = icmp eq i32 %12, 0
  %37 = bitcast [2 x i32] addrspace(1)* @mixed to i32 addrspace(1)*
  %38 = getelementptr inbounds i32, i32 addrspace(1)* %37, i64 %13
  %39 = select i1 %36, i32 addrspace(1)* %0, i32 addrspace(1)* %38
  %40 = addrspacecast i32 addrspace(1)* %39 to i32 addrspace(4)*
  %41 = call spir_func i32 @_Z8anywherePKi.device(i32 addrspace(4)* nocapture readonly %40) #0
  %42 = bitcast i32 addrspace(1)* %31 to i8 addrspace(1)*
  %43 = getelementptr inbounds i8, i8 addrspace(1)* %42, i64 4
  %44 = bitcast i8 addrspace(1)* %43 to i32 addrspace(1)*
  store i32 %41, i32 addrspace(1)* %44, align 4
  %45 = addrspacecast i32* %3 to i32 addrspace(4)*
  %46 = call spir_func i32 @_Z8anywherePKi.device(i32 addrspace(4)* nocapture readonly %45) #0
  %47 = getelementptr inbounds i8, i8 addrspace(1)* %42, i64 8
  %48 = bitcast i8 addrspace(1)* %47 to i32 addrspace(1)*
  store i32 %46, i32 addrspace(1)* %48, align 4
  %49 = call spir_func i32 @_Z12other_threadv.device(i32 addrspace(3)* %dynamic_shared) #0
  %50 = getelementptr inbounds i8, i8 addrspace(1)* %42, i64 12
  %51 = bitcast i8 addrspace(1)* %50 to i32 addrspace(1)*
  store i32 %49, i32 addrspace(1)* %51, align 4
  call void @llvm.lifetime.end.p0i32(i64 4, i32* %3)
  ret void
}

define spir_kernel void @no_dynamic_memory(i32 addrspace(1)* nocapture %0) #0 !kernel_arg_addr_space !11 !kernel_arg_access_qual !12 !kernel_arg_type !13 !kernel_arg_type_qual !14 !kernel_arg_base_type !15 {
  store i32 1, i32 addrspace(1)* %0, align 4
  ret void
}

define spir_kernel void @__copy_from_alone(i8 addrspace(1)* %buffer, i64 %offset, i64 %size) #1 !kernel_arg_addr_space !16 !kernel_arg_access_qual !17 !kernel_arg_type !18 !kernel_arg_type_qual !19 !kernel_arg_base_type !20 {
entry:
  %0 = icmp ule i64 %offset, 8
  %1 = sub i64 8, %offset
  %2 = icmp ule i64 %size, %1
  %3 = and i1 %0, %2
  br i1 %3, label %copy, label %refuse

copy:                                             ; preds = %entry
  %4 = bitcast [2 x i32] addrspace(2)* @alone to i8 addrspace(2)*
  %5 = getelementptr inbounds i8, i8 addrspace(2)* %4, i64 %offset
  call void @llvm.memcpy.p1i8.p2i8.i64(i8 addrspace(1)* align 1 %buffer, i8 addrspace(2)* align 1 %5, i64 %size, i1 false)
  ret void

refuse:                                           ; preds = %entry
  %6 = getelementptr inbounds [66 x i8], [66 x i8] addrspace(2)* @.str, i64 0, i64 0
  %7 = call spir_func i32 (i8 addrspace(2)*, ...) @printf(i8 addrspace(2)* %6) #1
  ret void
}

define spir_kernel void @__copy_from_mixed(i8 addrspace(1)* %buffer, i64 %offset, i64 %size) #1 !kernel_arg_addr_space !21 !kernel_arg_access_qual !22 !kernel_arg_type !23 !kernel_arg_type_qual !24 !kernel_arg_base_type !25 {
entry:
  %0 = icmp ule i64 %offset, 8
  %1 = sub i64 8, %offset
  %2 = icmp ule i64 %size, %1
  %3 = and i1 %0, %2
  br i1 %3, label %copy, label %refuse

copy:                                             ; preds = %entry
  %4 = bitcast [2 x i32] addrspace(1)* @mixed to i8 addrspace(1)*
  %5 = getelementptr inbounds i8, i8 addrspace(1)* %4, i64 %offset
  call void @llvm.memcpy.p1i8.p1i8.i64(i8 addrspace(1)* align 1 %buffer, i8 addrspace(1)* align 1 %5, i64 %size, i1 false)
  ret void

refuse:                                           ; preds = %entry
  %6 = getelementptr inbounds [66 x i8], [66 x i8] addrspace(2)* @.str.1, i64 0, i64 0
  %7 = call spir_func i32 (i8 addrspace(2)*, ...) @printf(i8 addrspace(2)* %6) #1
  ret void
}

define spir_kernel void @__copy_to_seven(i8 addrspace(1)* %buffer, i64 %offset, i64 %size) #1 !kernel_arg_addr_space !26 !kernel_arg_access_qual !27 !kernel_arg_type !28 !kernel_arg_type_qual !29 !kernel_arg_base_type !30 {
entry:
  %0 = icmp ule i64 %offset, 4
  %1 = sub i64 4, %offset
  %2 = icmp ule i64 %size, %1
  %3 = and i1 %0, %2
  br i1 %3, label %copy, label %refuse

copy:                                             ; preds = %entry
  %4 = bitcast i32 addrspace(1)* @seven to i8 addrspace(1)*
  %5 = getelementptr inbounds i8, i8 addrspace(1)* %4, i64 %offset
  call void @llvm.memcpy.p1i8.p1i8.i64(i8 addrspace(1)* align 1 %5, i8 addrspace(1)* align 1 %buffer, i64 %size, i1 false)
  ret void

refuse:                                           ; preds = %entry
  %6 = getelementptr inbounds [64 x i8], [64 x i8] addrspace(2)* @.str.2, i64 0, i64 0
  %7 = call spir_func i32 (i8 addrspace(2)*, ...) @printf(i8 addrspace(2)* %6) #1
  ret void
}

define spir_kernel void @__copy_from_seven(i8 addrspace(1)* %buffer, i64 %offset, i64 %size) #1 !kernel_arg_addr_space !31 !kernel_arg_access_qual !32 !kernel_arg_type !33 !kernel_arg_type_qual !34 !kernel_arg_base_type !35 {
entry:
  %0 = icmp ule i64 %offset, 4
  %1 = sub i64 4, %offset
  %2 = icmp ule i64 %size, %1
  %3 = and i1 %0, %2
  br i1 %3, label %copy, label %refuse

copy:                                             ; preds = %entry
  %4 = bitcast i32 addrspace(1)* @seven to i8 addrspace(1)*
  %5 = getelementptr inbounds i8, i8 addrspace(1)* %4, i64 %offset
  call void @llvm.memcpy.p1i8.p1i8.i64(i8 addrspace(1)* align 1 %buffer, i8 addrspace(1)* align 1 %5, i64 %size, i1 false)
  ret void

refuse:                                           ; preds = %entry
  %6 = getelementptr inbounds [66 x i8], [66 x i8] addrspace(2)* @.str.3, i64 0, i64 0
  %7 = call spir_func i32 (i8 addrspace(2)*, ...) @printf(i8 addrspace(2)* %6) #1
  ret void
}

define spir_kernel void @__copy_to_to_seven(i8 addrspace(1)* %buffer, i64 %offset, i64 %size) #1 !kernel_arg_addr_space !36 !kernel_arg_access_qual !37 !kernel_arg_type !38 !kernel_arg_type_qual !39 !kernel_arg_base_type !40 {
entry:
  %0 = icmp ule i64 %offset, 8
  %1 = sub i64 8, %offset
  %2 = icmp ule i64 %size, %1
  %3 = and i1 %0, %2
  br i1 %3, label %copy, label %refuse

copy:                                             ; preds = %entry
  %4 = bitcast i64 addrspace(1)* @to_seven to i8 addrspace(1)*
  %5 = getelementptr inbounds i8, i8 addrspace(1)* %4, i64 %offset
  call void @llvm.memcpy.p1i8.p1i8.i64(i8 addrspace(1)* align 1 %5, i8 addrspace(1)* align 1 %buffer, i64 %size, i1 false)
  ret void

refuse:                                           ; preds = %entry
  %6 = getelementptr inbounds [67 x i8], [67 x i8] addrspace(2)* @.str.4, i64 0, i64 0
  %7 = call spir_func i32 (i8 addrspace(2)*, ...) @printf(i8 addrspace(2)* %6) #1
  ret void
}

define spir_kernel void @__copy_from_to_seven(i8 addrspace(1)* %buffer, i64 %offset, i64 %size) #1 !kernel_arg_addr_space !41 !kernel_arg_access_qual !42 !kernel_arg_type !43 !kernel_arg_type_qual !44 !kernel_arg_base_type !45 {
entry:
  %0 = icmp ule i64 %offset, 8
  %1 = sub i64 8, %offset
  %2 = icmp ule i64 %size, %1
  %3 = and i1 %0, %2
  br i1 %3, label %copy, label %refuse

copy:                                             ; preds = %entry
  %4 = bitcast i64 addrspace(1)* @to_seven to i8 addrspace(1)*
  %5 = getelementptr inbounds i8, i8 addrspace(1)* %4, i64 %offset
  call void @llvm.memcpy.p1i8.p1i8.i64(i8 addrspace(1)* align 1 %buffer, i8 addrspace(1)* align 1 %5, i64 %size, i1 false)
  ret void

refuse:                                           ; preds = %entry
  %6 = getelementptr inbounds [69 x i8], [69 x i8] addrspace(2)* @.str.5, i64 0, i64 0
  %7 = call spir_func i32 (i8 addrspace(2)*, ...) @printf(i8 addrspace(2)* %6) #1
  ret void
}

declare spir_func i64 @_Z12get_local_idj(i32) #2

declare spir_func void @_Z7barrierj(i32) #3

declare spir_func i32 @printf(i8 addrspace(2)*, ...) #1

declare void @llvm.lifetime.start.p0i32(i64, i32*)

declare void @llvm.lifetime.end.p0i32(i64, i32*)

declare void @llvm.memcpy.p1i8.p2i8.i64(i8 addrspace(1)*, i8 addrspace(2)*, i64, i1)

declare void @llvm.memcpy.p1i8.p1i8.i64(i8 addrspace(1)*, i8 addrspace(1)*, i64, i1)

attributes #0 = { noinline nounwind }
attributes #1 = { nounwind }
attributes #2 = { nounwind readnone willreturn }
attributes #3 = { convergent nounwind }

!spirv.MemoryModel = !{!0}
!opencl.enable.FP_CONTRACT = !{}
!spirv.Source = !{!1}
!opencl.spir.version = !{!2}
!opencl.used.extensions = !{!3}
!opencl.used.optional.core.features = !{!4}
!spirv.Generator = !{!5}

!0 = !{i32 2, i32 2}
!1 = !{i32 0, i32 0}
!2 = !{i32 1, i32 2}
!3 = !{}
!4 = !{}
!5 = !{i16 0, i16 0}
!6 = !{i32 1, i32 1, i32 3}
!7 = !{!"none", !"none", !"none"}
!8 = !{!"int*", !"int*", !"int*"}
!9 = !{!"", !"", !""}
!10 = !{!"int*", !"int*", !"int*"}
!11 = !{i32 1}
!12 = !{!"none"}
!13 = !{!"int*"}
!14 = !{!""}
!15 = !{!"int*"}
!16 = !{i32 1, i32 0, i32 0}
!17 = !{!"none", !"none", !"none"}
!18 = !{!"char*", !"long", !"long"}
!19 = !{!"", !"", !""}
!20 = !{!"char*", !"long", !"long"}
!21 = !{i32 1, i32 0, i32 0}
!22 = !{!"none", !"none", !"none"}
!23 = !{!"char*", !"long", !"long"}
!24 = !{!"", !"", !""}
!25 = !{!"char*", !"long", !"long"}
!26 = !{i32 1, i32 0, i32 0}
!27 = !{!"none", !"none", !"none"}
!28 = !{!"char*", !"long", !"long"}
!29 = !{!"", !"", !""}
!30 = !{!"char*", !"long", !"long"}
!31 = !{i32 1, i32 0, i32 0}
!32 = !{!"none", !"none", !"none"}
!33 = !{!"char*", !"long", !"long"}
!34 = !{!"", !"", !""}
!35 = !{!"char*", !"long", !"long"}
!36 = !{i32 1, i32 0, i32 0}
!37 = !{!"none", !"none", !"none"}
!38 = !{!"char*", !"long", !"long"}
!39 = !{!"", !"", !""}
!40 = !{!"char*", !"long", !"long"}
!41 = !{i32 1, i32 0, i32 0}
!42 = !{!"none", !"none", !"none"}
!43 = !{!"char*", !"long", !"long"}
!44 = !{!"", !"", !""}
!45 = !{!"char*", !"long", !"long"}
