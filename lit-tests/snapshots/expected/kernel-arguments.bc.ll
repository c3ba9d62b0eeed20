; ModuleID = '<stdin>'
source_filename = "<stdin>"
target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64-unknown-unknown"

%Node = type { i32, i64 }
%Pair = type { i32, i32 }

; Function Attrs: nounwind
define internal spir_func i32 @fetch_x.device(ptr addrspace(1) %this) #0 {
  %1 = call spir_func i64 @_Z12get_local_idj(i32 0) #1
  %2 = insertelement <3 x i64> poison, i64 %1, i32 0
  %3 = call spir_func i64 @_Z12get_local_idj(i32 1) #1
  %4 = insertelement <3 x i64> %2, i64 %3, i32 1
  %5 = call spir_func i64 @_Z12get_local_idj(i32 2) #1
  %6 = insertelement <3 x i64> %4, i64 %5, i32 2
  %7 = extractelement <3 x i64> %6, i32 0
  %8 = select i1 true, i64 %7, i64 0
  %x = trunc i64 %8 to i32
  ret i32 %x
}

; Function Attrs: nounwind
define spir_kernel void @reads(ptr byval(%Node) %node) #0 !kernel_arg_addr_space !5 !kernel_arg_access_qual !6 !kernel_arg_type !7 !kernel_arg_type_qual !8 !kernel_arg_base_type !7 {
  %field = getelementptr %Node, ptr %node, i32 0, i32 1
  %1 = load i64, ptr %field, align 8
  %next = inttoptr i64 %1 to ptr addrspace(4)
  store i32 1, ptr addrspace(4) %next, align 4
  ret void
}

; Function Attrs: nounwind
define spir_kernel void @changes(ptr byval(%Pair) %pair, i8 %add, ptr addrspace(1) %out) #0 !kernel_arg_addr_space !9 !kernel_arg_access_qual !10 !kernel_arg_type !11 !kernel_arg_type_qual !12 !kernel_arg_base_type !11 {
  %1 = alloca %Pair, align 4
  %2 = icmp ne i8 %add, 0
  call void @llvm.memcpy.p0.p0.i64(ptr align 4 %1, ptr align 4 %pair, i64 8, i1 false)
  %thread = call spir_func i32 @fetch_x.device(ptr addrspace(1) null) #0
  %3 = bitcast ptr %1 to ptr
  %first = load volatile i32, ptr %3, align 4
  %more = add i32 %first, %thread
  %4 = bitcast ptr %1 to ptr
  store volatile i32 %more, ptr %4, align 4
  %field = getelementptr %Pair, ptr %1, i32 0, i32 1
  %second = load i32, ptr %field, align 4
  %extra = select i1 %2, i32 %second, i32 0
  %sum = add i32 %more, %extra
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %thread
  store i32 %sum, ptr addrspace(1) %slot, align 4
  ret void
}

; Function Attrs: nounwind willreturn memory(none)
declare spir_func i64 @_Z12get_local_idj(i32) #1

; Function Attrs: nocallback nofree nounwind willreturn memory(argmem: readwrite)
declare void @llvm.memcpy.p0.p0.i64(ptr noalias writeonly captures(none), ptr noalias readonly captures(none), i64, i1 immarg) #2

attributes #0 = { nounwind }
attributes #1 = { nounwind willreturn memory(none) }
attributes #2 = { nocallback nofree nounwind willreturn memory(argmem: readwrite) }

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
!5 = !{i32 0}
!6 = !{!"none"}
!7 = !{!"Node"}
!8 = !{!""}
!9 = !{i32 0, i32 0, i32 1}
!10 = !{!"none", !"none", !"none"}
!11 = !{!"Pair", !"char", !"int*"}
!12 = !{!"", !"", !""}
