target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64-unknown-unknown"

%Node = type { i32, i64 }
%Pair = type { i32, i32 }

define internal spir_func i32 @fetch_x.device(i8 addrspace(1)* %this) #0 {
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

define spir_kernel void @reads(%Node* byval(%Node) %node) #0 !kernel_arg_addr_space !6 !kernel_arg_access_qual !7 !kernel_arg_type !8 !kernel_arg_type_qual !9 !kernel_arg_base_type !10 {
  %field = getelementptr %Node, %Node* %node, i32 0, i32 1
  %1 = load i64, i64* %field, align 8
  %next = inttoptr i64 %1 to i32 addrspace(4)*
  store i32 1, i32 addrspace(4)* %next, align 4
  ret void
}

define spir_kernel void @changes(%Pair* byval(%Pair) %pair, i8 %add, i32 addrspace(1)* %out) #0 !kernel_arg_addr_space !11 !kernel_arg_access_qual !12 !kernel_arg_type !13 !kernel_arg_type_qual !14 !kernel_arg_base_type !15 {
  %1 = alloca %Pair, align 4
  %2 = icmp ne i8 %add, 0
  call void @llvm.memcpy.p0s_Pairs.p0s_Pairs.i64(%Pair* align 4 %1, %Pair* align 4 %pair, i64 8, i1 false)
  %thread = call spir_func i32 @fetch_x.device(i8 addrspace(1)* null) #0
  %3 = bitcast %Pair* %1 to i32*
  %first = load volatile i32, i32* %3, align 4
  %more = add i32 %first, %thread
  %4 = bitcast %Pair* %1 to i32*
  store volatile i32 %more, i32* %4, align 4
  %field = getelementptr %Pair, %Pair* %1, i32 0, i32 1
  %second = load i32, i32* %field, align 4
  %extra = select i1 %2, i32 %second, i32 0
  %sum = add i32 %more, %extra
  %slot = getelementptr i32, i32 addrspace(1)* %out, i32 %thread
  store i32 %sum, i32 addrspace(1)* %slot, align 4
  ret void
}

declare spir_func i64 @_Z12get_local_idj(i32) #1

declare void @llvm.memcpy.p0s_Pairs.p0s_Pairs.i64(%Pair*, %Pair*, i64, i1)

attributes #0 = { nounwind }
attributes #1 = { nounwind readnone willreturn }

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
!6 = !{i32 0}
!7 = !{!"none"}
!8 = !{!"Node"}
!9 = !{!""}
!10 = !{!"Node"}
!11 = !{i32 0, i32 0, i32 1}
!12 = !{!"none", !"none", !"none"}
!13 = !{!"Pair", !"char", !"int*"}
!14 = !{!"", !"", !""}
!15 = !{!"Pair", !"char", !"int*"}
