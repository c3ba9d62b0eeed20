target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64-unknown-unknown"

%struct.ndrange_t = type { i32, [3 x i64], [3 x i64], [3 x i64] }
%structtype = type <{ i32, i32, ptr addrspace(4), ptr addrspace(1) }>

define spir_func void @pipes(target("spirv.Pipe", 0) %0, target("spirv.Pipe", 1) %1) #0 {
  %3 = alloca target("spirv.Pipe", 0), align 8
  %4 = alloca target("spirv.Pipe", 1), align 8
  %5 = alloca i64, align 8
  store target("spirv.Pipe", 0) %0, ptr %3, align 8
  store target("spirv.Pipe", 1) %1, ptr %4, align 8
  %6 = load target("spirv.Pipe", 0), ptr %3, align 8
  %7 = load target("spirv.Pipe", 0), ptr %3, align 8
  %8 = call spir_func target("spirv.ReserveId") @__work_group_reserve_read_pipe(target("spirv.Pipe", 0) %7, i32 5, i32 8, i32 8) #3
  %9 = addrspacecast ptr %5 to ptr addrspace(4)
  %10 = bitcast ptr addrspace(4) %9 to ptr addrspace(4)
  %11 = call spir_func i32 @__read_pipe_4(target("spirv.Pipe", 0) %6, target("spirv.ReserveId") %8, i32 0, ptr addrspace(4) %10, i32 8, i32 8) #2
  %12 = load target("spirv.Pipe", 1), ptr %4, align 8
  %13 = addrspacecast ptr %5 to ptr addrspace(4)
  %14 = bitcast ptr addrspace(4) %13 to ptr addrspace(4)
  %15 = call spir_func i32 @__write_pipe_2(target("spirv.Pipe", 1) %12, ptr addrspace(4) %14, i32 8, i32 8) #2
  %16 = load target("spirv.Pipe", 1), ptr %4, align 8
  %17 = call spir_func i32 @__get_pipe_num_packets_wo(target("spirv.Pipe", 1) %16, i32 8, i32 8) #2
  ret void
}

define spir_func void @enqueue(ptr addrspace(1) %0) #1 {
  %2 = alloca ptr addrspace(1), align 8
  %3 = alloca %struct.ndrange_t, align 8
  %4 = alloca %struct.ndrange_t, align 8
  %5 = alloca %structtype, align 8
  %6 = alloca [2 x i64], align 8
  %7 = alloca %structtype, align 8
  store ptr addrspace(1) %0, ptr %2, align 8
  call spir_func void @_Z10ndrange_1Dmmm(ptr sret(%struct.ndrange_t) %3, i64 3, i64 64, i64 16) #2
  %8 = call spir_func target("spirv.Queue") @_Z17get_default_queuev() #2
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %4, ptr align 8 %3, i64 80, i1 false)
  %9 = getelementptr inbounds %structtype, ptr %5, i32 0, i32 0
  store i32 24, ptr %9, align 8
  %10 = getelementptr inbounds %structtype, ptr %5, i32 0, i32 1
  store i32 8, ptr %10, align 4
  %11 = getelementptr inbounds %structtype, ptr %5, i32 0, i32 2
  store ptr addrspace(4) null, ptr %11, align 8
  %12 = getelementptr inbounds %structtype, ptr %5, i32 0, i32 3
  %13 = load ptr addrspace(1), ptr %2, align 8
  store ptr addrspace(1) %13, ptr %12, align 8
  %14 = addrspacecast ptr %5 to ptr addrspace(4)
  %15 = getelementptr [2 x i64], ptr %6, i32 0, i32 0
  store i64 4, ptr %15, align 8
  %16 = getelementptr [2 x i64], ptr %6, i32 0, i32 1
  store i64 8, ptr %16, align 8
  %17 = getelementptr i64, ptr %15, i32 0
  %18 = getelementptr i64, ptr %15, i32 1
  %19 = bitcast ptr addrspace(4) %14 to ptr addrspace(4)
  %20 = addrspacecast ptr @__enqueue_block_invoke_kernel to ptr addrspace(4)
  %21 = call spir_func i32 @__enqueue_kernel_varargs(target("spirv.Queue") %8, i32 0, ptr %4, ptr addrspace(4) %20, ptr addrspace(4) %19, i32 2, ptr %17) #2
  %22 = getelementptr inbounds %structtype, ptr %7, i32 0, i32 0
  store i32 24, ptr %22, align 8
  %23 = getelementptr inbounds %structtype, ptr %7, i32 0, i32 1
  store i32 8, ptr %23, align 4
  %24 = getelementptr inbounds %structtype, ptr %7, i32 0, i32 2
  store ptr addrspace(4) null, ptr %24, align 8
  %25 = getelementptr inbounds %structtype, ptr %7, i32 0, i32 3
  %26 = load ptr addrspace(1), ptr %2, align 8
  store ptr addrspace(1) %26, ptr %25, align 8
  %27 = addrspacecast ptr %7 to ptr addrspace(4)
  %28 = bitcast ptr addrspace(4) %27 to ptr addrspace(4)
  %29 = addrspacecast ptr @__enqueue_block_invoke_2_kernel to ptr addrspace(4)
  %30 = call i32 @__get_kernel_work_group_size_impl(ptr addrspace(4) %29, ptr addrspace(4) %28) #2
  %31 = load ptr addrspace(1), ptr %2, align 8
  %32 = bitcast ptr addrspace(1) %31 to ptr addrspace(1)
  %33 = getelementptr inbounds i32, ptr addrspace(1) %32, i64 1
  store i32 %30, ptr addrspace(1) %33, align 4
  ret void
}

define spir_kernel void @__enqueue_block_invoke_kernel(ptr addrspace(4) %0, ptr addrspace(3) %1, ptr addrspace(3) %2) #2 !kernel_arg_addr_space !7 !kernel_arg_access_qual !8 !kernel_arg_type !9 !kernel_arg_type_qual !10 !kernel_arg_base_type !11 {
  call spir_func void @__enqueue_block_invoke(ptr addrspace(4) %0, ptr addrspace(3) %1, ptr addrspace(3) %2) #1
  ret void
}

define spir_kernel void @__enqueue_block_invoke_2_kernel(ptr addrspace(4) %0) #2 !kernel_arg_addr_space !12 !kernel_arg_access_qual !13 !kernel_arg_type !14 !kernel_arg_type_qual !15 !kernel_arg_base_type !16 {
  call spir_func void @__enqueue_block_invoke_2(ptr addrspace(4) %0) #1
  ret void
}

define internal spir_func void @__enqueue_block_invoke(ptr addrspace(4) %0, ptr addrspace(3) %1, ptr addrspace(3) %2) #1 {
  %4 = alloca ptr addrspace(4), align 8
  %5 = alloca ptr addrspace(3), align 8
  %6 = alloca ptr addrspace(3), align 8
  %7 = alloca ptr addrspace(4), align 8
  store ptr addrspace(4) %0, ptr %4, align 8
  store ptr addrspace(3) %1, ptr %5, align 8
  store ptr addrspace(3) %2, ptr %6, align 8
  store ptr addrspace(4) %0, ptr %7, align 8
  %8 = getelementptr inbounds %structtype, ptr addrspace(4) %0, i32 0, i32 3
  %9 = load ptr addrspace(1), ptr addrspace(4) %8, align 8
  %10 = bitcast ptr addrspace(1) %9 to ptr addrspace(1)
  store i32 1, ptr addrspace(1) %10, align 4
  ret void
}

define internal spir_func void @__enqueue_block_invoke_2(ptr addrspace(4) %0) #1 {
  %2 = alloca ptr addrspace(4), align 8
  %3 = alloca ptr addrspace(4), align 8
  store ptr addrspace(4) %0, ptr %2, align 8
  store ptr addrspace(4) %0, ptr %3, align 8
  %4 = getelementptr inbounds %structtype, ptr addrspace(4) %0, i32 0, i32 3
  %5 = load ptr addrspace(1), ptr addrspace(4) %4, align 8
  %6 = bitcast ptr addrspace(1) %5 to ptr addrspace(1)
  store i32 2, ptr addrspace(1) %6, align 4
  ret void
}

declare spir_func target("spirv.ReserveId") @__work_group_reserve_read_pipe(target("spirv.Pipe", 0), i32, i32, i32) #3

declare spir_func i32 @__read_pipe_4(target("spirv.Pipe", 0), target("spirv.ReserveId"), i32, ptr addrspace(4), i32, i32) #2

declare spir_func i32 @__write_pipe_2(target("spirv.Pipe", 1), ptr addrspace(4), i32, i32) #2

declare spir_func i32 @__get_pipe_num_packets_wo(target("spirv.Pipe", 1), i32, i32) #2

declare spir_func void @_Z10ndrange_1Dmmm(ptr sret(%struct.ndrange_t), i64, i64, i64) #2

declare spir_func target("spirv.Queue") @_Z17get_default_queuev() #2

declare spir_func i32 @__enqueue_kernel_varargs(target("spirv.Queue"), i32, ptr, ptr addrspace(4), ptr addrspace(4), i32, ptr) #2

declare i32 @__get_kernel_work_group_size_impl(ptr addrspace(4), ptr addrspace(4)) #2

declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)

attributes #0 = { convergent noinline nounwind }
attributes #1 = { noinline nounwind }
attributes #2 = { nounwind }
attributes #3 = { convergent nounwind }

!spirv.MemoryModel = !{!0}
!opencl.enable.FP_CONTRACT = !{}
!spirv.Source = !{!1}
!opencl.spir.version = !{!2}
!opencl.ocl.version = !{!3}
!opencl.used.extensions = !{!4}
!opencl.used.optional.core.features = !{!5}
!spirv.Generator = !{!6}

!0 = !{i32 2, i32 2}
!1 = !{i32 3, i32 200000}
!2 = !{i32 2, i32 0}
!3 = !{i32 2, i32 0}
!4 = !{}
!5 = !{}
!6 = !{i16 0, i16 0}
!7 = !{i32 4, i32 3, i32 3}
!8 = !{!"none", !"none", !"none"}
!9 = !{!"structtype*", !"char*", !"char*"}
!10 = !{!"", !"", !""}
!11 = !{!"structtype*", !"char*", !"char*"}
!12 = !{i32 4}
!13 = !{!"none"}
!14 = !{!"structtype*"}
!15 = !{!""}
!16 = !{!"structtype*"}
