target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64-unknown-unknown"

%structtype = type { i16, i1 }

@seven = addrspace(2) constant i16 7

define spir_kernel void @test(i16 addrspace(1)* %words, i16 addrspace(1)* %out) #0 !kernel_arg_addr_space !6 !kernel_arg_access_qual !7 !kernel_arg_type !8 !kernel_arg_type_qual !9 !kernel_arg_base_type !10 {
  %high = getelementptr i16, i16 addrspace(1)* %words, i64 1
  call spir_func void @_Z9mem_fencej(i32 3) #0
  %old = call spir_func i16 @atomic.add.seqcst.crossdevice.p1.i16(i16 addrspace(1)* %high, i16 3) #0
  call spir_func void @_Z9mem_fencej(i32 3) #0
  %low = getelementptr i16, i16 addrspace(1)* %words, i64 2
  %one = call spir_func half @atomic.fadd.monotonic.crossdevice.p1.f16(i16 addrspace(1)* %low, half 0xH4000) #0
  %last = getelementptr i16, i16 addrspace(1)* %words, i64 5
  call spir_func void @_Z9mem_fencej(i32 3) #0
  %1 = call spir_func i16 @atomic.cmpxchg.acqrel.acquire.crossdevice.p1.i16(i16 addrspace(1)* %last, i16 13107, i16 9) #0
  %2 = icmp eq i16 %1, 13107
  %3 = insertvalue %structtype undef, i16 %1, 0
  %pair = insertvalue %structtype %3, i1 %2, 1
  call spir_func void @_Z9mem_fencej(i32 3) #0
  %seen = extractvalue %structtype %pair, 0
  %constant = load i16, i16 addrspace(2)* @seven, align 2
  call spir_func void @_Z9mem_fencej(i32 3) #0
  %4 = call spir_func i16 @atomic.xchg.release.crossdevice.p1.i16(i16 addrspace(1)* %out, i16 %old) #0
  %out1 = getelementptr i16, i16 addrspace(1)* %out, i64 1
  call spir_func void @_Z9mem_fencej(i32 3) #0
  %5 = bitcast half %one to i16
  %6 = call spir_func i16 @atomic.xchg.release.crossdevice.p1.i16(i16 addrspace(1)* %out1, i16 %5) #0
  %out2 = getelementptr i16, i16 addrspace(1)* %out, i64 2
  store i16 %seen, i16 addrspace(1)* %out2, align 2
  %out3 = getelementptr i16, i16 addrspace(1)* %out, i64 3
  store i16 %constant, i16 addrspace(1)* %out3, align 2
  ret void
}

define internal spir_func i16 @atomic.add.seqcst.crossdevice.p1.i16(i16 addrspace(1)* %0, i16 %1) #0 {
entry:
  %2 = ptrtoint i16 addrspace(1)* %0 to i64
  %3 = and i64 %2, 3
  %4 = sub i64 0, %3
  %5 = bitcast i16 addrspace(1)* %0 to i8 addrspace(1)*
  %6 = getelementptr i8, i8 addrspace(1)* %5, i64 %4
  %7 = trunc i64 %3 to i32
  %8 = mul i32 %7, 8
  %9 = bitcast i8 addrspace(1)* %6 to i32 addrspace(1)*
  %10 = addrspacecast i32 addrspace(1)* %9 to i32 addrspace(4)*
  %11 = call spir_func i32 @_Z20atomic_load_explicitPU3AS4VU7_Atomici12memory_order12memory_scope(i32 addrspace(4)* %10, i32 0, i32 3) #0
  %12 = lshr i32 %11, %8
  %13 = trunc i32 %12 to i16
  br label %loop

loop:                                             ; preds = %loop, %entry
  %14 = phi i16 [ %13, %entry ], [ %17, %loop ]
  %15 = add i16 %14, %1
  %16 = bitcast i16 addrspace(1)* %0 to i8 addrspace(1)*
  %17 = call spir_func i16 @atomic.cmpxchg.seqcst.monotonic.crossdevice.p1.i16(i8 addrspace(1)* %16, i16 %14, i16 %15) #0
  %18 = icmp ne i16 %17, %14
  br i1 %18, label %loop, label %done

done:                                             ; preds = %loop
  ret i16 %17
}

define internal spir_func half @atomic.fadd.monotonic.crossdevice.p1.f16(i16 addrspace(1)* %0, half %1) #0 {
entry:
  %2 = ptrtoint i16 addrspace(1)* %0 to i64
  %3 = and i64 %2, 3
  %4 = sub i64 0, %3
  %5 = bitcast i16 addrspace(1)* %0 to i8 addrspace(1)*
  %6 = getelementptr i8, i8 addrspace(1)* %5, i64 %4
  %7 = trunc i64 %3 to i32
  %8 = mul i32 %7, 8
  %9 = bitcast i8 addrspace(1)* %6 to i32 addrspace(1)*
  %10 = addrspacecast i32 addrspace(1)* %9 to i32 addrspace(4)*
  %11 = call spir_func i32 @_Z20atomic_load_explicitPU3AS4VU7_Atomici12memory_order12memory_scope(i32 addrspace(4)* %10, i32 0, i32 3) #0
  %12 = lshr i32 %11, %8
  %13 = trunc i32 %12 to i16
  br label %loop

loop:                                             ; preds = %loop, %entry
  %14 = phi i16 [ %13, %entry ], [ %19, %loop ]
  %15 = bitcast i16 %14 to half
  %16 = fadd half %15, %1
  %17 = bitcast half %16 to i16
  %18 = bitcast i16 addrspace(1)* %0 to i8 addrspace(1)*
  %19 = call spir_func i16 @atomic.cmpxchg.monotonic.monotonic.crossdevice.p1.i16(i8 addrspace(1)* %18, i16 %14, i16 %17) #0
  %20 = icmp ne i16 %19, %14
  br i1 %20, label %loop, label %done

done:                                             ; preds = %loop
  %21 = bitcast i16 %19 to half
  ret half %21
}

define internal spir_func i16 @atomic.cmpxchg.acqrel.acquire.crossdevice.p1.i16(i16 addrspace(1)* %0, i16 %1, i16 %2) #0 {
entry:
  %expected = alloca i32, align 4
  %3 = ptrtoint i16 addrspace(1)* %0 to i64
  %4 = and i64 %3, 3
  %5 = sub i64 0, %4
  %6 = bitcast i16 addrspace(1)* %0 to i8 addrspace(1)*
  %7 = getelementptr i8, i8 addrspace(1)* %6, i64 %5
  %8 = trunc i64 %4 to i32
  %9 = mul i32 %8, 8
  %10 = shl i32 65535, %9
  %11 = zext i16 %1 to i32
  %12 = shl i32 %11, %9
  %13 = zext i16 %2 to i32
  %14 = shl i32 %13, %9
  %15 = xor i32 %10, -1
  %16 = bitcast i8 addrspace(1)* %7 to i32 addrspace(1)*
  %17 = addrspacecast i32 addrspace(1)* %16 to i32 addrspace(4)*
  %18 = call spir_func i32 @_Z20atomic_load_explicitPU3AS4VU7_Atomici12memory_order12memory_scope(i32 addrspace(4)* %17, i32 0, i32 3) #0
  br label %loop

loop:                                             ; preds = %loop, %entry
  %19 = phi i32 [ %18, %entry ], [ %26, %loop ]
  %20 = and i32 %19, %15
  %21 = or i32 %20, %12
  %22 = or i32 %20, %14
  %23 = bitcast i8 addrspace(1)* %7 to i32 addrspace(1)*
  %24 = addrspacecast i32 addrspace(1)* %23 to i32 addrspace(4)*
  store i32 %21, i32* %expected, align 4
  %expected.as = addrspacecast i32* %expected to i32 addrspace(4)*
  %25 = call spir_func i1 @_Z39atomic_compare_exchange_strong_explicitPU3AS4VU7_AtomiciPU3AS4ii12memory_orderS4_12memory_scope(i32 addrspace(4)* %24, i32 addrspace(4)* %expected.as, i32 %22, i32 4, i32 2, i32 3) #0
  %26 = load i32, i32 addrspace(4)* %expected.as, align 4
  %27 = and i32 %26, %15
  %28 = icmp ne i32 %27, %20
  br i1 %28, label %loop, label %done

done:                                             ; preds = %loop
  %29 = lshr i32 %26, %9
  %30 = trunc i32 %29 to i16
  ret i16 %30
}

define internal spir_func i16 @atomic.xchg.release.crossdevice.p1.i16(i16 addrspace(1)* %0, i16 %1) #0 {
entry:
  %2 = ptrtoint i16 addrspace(1)* %0 to i64
  %3 = and i64 %2, 3
  %4 = sub i64 0, %3
  %5 = bitcast i16 addrspace(1)* %0 to i8 addrspace(1)*
  %6 = getelementptr i8, i8 addrspace(1)* %5, i64 %4
  %7 = trunc i64 %3 to i32
  %8 = mul i32 %7, 8
  %9 = bitcast i8 addrspace(1)* %6 to i32 addrspace(1)*
  %10 = addrspacecast i32 addrspace(1)* %9 to i32 addrspace(4)*
  %11 = call spir_func i32 @_Z20atomic_load_explicitPU3AS4VU7_Atomici12memory_order12memory_scope(i32 addrspace(4)* %10, i32 0, i32 3) #0
  %12 = lshr i32 %11, %8
  %13 = trunc i32 %12 to i16
  br label %loop

loop:                                             ; preds = %loop, %entry
  %14 = phi i16 [ %13, %entry ], [ %16, %loop ]
  %15 = bitcast i16 addrspace(1)* %0 to i8 addrspace(1)*
  %16 = call spir_func i16 @atomic.cmpxchg.release.monotonic.crossdevice.p1.i16(i8 addrspace(1)* %15, i16 %14, i16 %1) #0
  %17 = icmp ne i16 %16, %14
  br i1 %17, label %loop, label %done

done:                                             ; preds = %loop
  ret i16 %16
}

define internal spir_func i16 @atomic.cmpxchg.seqcst.monotonic.crossdevice.p1.i16(i8 addrspace(1)* %0, i16 %1, i16 %2) #0 {
entry:
  %expected = alloca i32, align 4
  %3 = ptrtoint i8 addrspace(1)* %0 to i64
  %4 = and i64 %3, 3
  %5 = sub i64 0, %4
  %6 = getelementptr i8, i8 addrspace(1)* %0, i64 %5
  %7 = trunc i64 %4 to i32
  %8 = mul i32 %7, 8
  %9 = shl i32 65535, %8
  %10 = zext i16 %1 to i32
  %11 = shl i32 %10, %8
  %12 = zext i16 %2 to i32
  %13 = shl i32 %12, %8
  %14 = xor i32 %9, -1
  %15 = bitcast i8 addrspace(1)* %6 to i32 addrspace(1)*
  %16 = addrspacecast i32 addrspace(1)* %15 to i32 addrspace(4)*
  %17 = call spir_func i32 @_Z20atomic_load_explicitPU3AS4VU7_Atomici12memory_order12memory_scope(i32 addrspace(4)* %16, i32 0, i32 3) #0
  br label %loop

loop:                                             ; preds = %loop, %entry
  %18 = phi i32 [ %17, %entry ], [ %25, %loop ]
  %19 = and i32 %18, %14
  %20 = or i32 %19, %11
  %21 = or i32 %19, %13
  %22 = bitcast i8 addrspace(1)* %6 to i32 addrspace(1)*
  %23 = addrspacecast i32 addrspace(1)* %22 to i32 addrspace(4)*
  store i32 %20, i32* %expected, align 4
  %expected.as = addrspacecast i32* %expected to i32 addrspace(4)*
  %24 = call spir_func i1 @_Z39atomic_compare_exchange_strong_explicitPU3AS4VU7_AtomiciPU3AS4ii12memory_orderS4_12memory_scope(i32 addrspace(4)* %23, i32 addrspace(4)* %expected.as, i32 %21, i32 5, i32 0, i32 3) #0
  %25 = load i32, i32 addrspace(4)* %expected.as, align 4
  %26 = and i32 %25, %14
  %27 = icmp ne i32 %26, %19
  br i1 %27, label %loop, label %done

done:                                             ; preds = %loop
  %28 = lshr i32 %25, %8
  %29 = trunc i32 %28 to i16
  ret i16 %29
}

define internal spir_func i16 @atomic.cmpxchg.monotonic.monotonic.crossdevice.p1.i16(i8 addrspace(1)* %0, i16 %1, i16 %2) #0 {
entry:
  %expected = alloca i32, align 4
  %3 = ptrtoint i8 addrspace(1)* %0 to i64
  %4 = and i64 %3, 3
  %5 = sub i64 0, %4
  %6 = getelementptr i8, i8 addrspace(1)* %0, i64 %5
  %7 = trunc i64 %4 to i32
  %8 = mul i32 %7, 8
  %9 = shl i32 65535, %8
  %10 = zext i16 %1 to i32
  %11 = shl i32 %10, %8
  %12 = zext i16 %2 to i32
  %13 = shl i32 %12, %8
  %14 = xor i32 %9, -1
  %15 = bitcast i8 addrspace(1)* %6 to i32 addrspace(1)*
  %16 = addrspacecast i32 addrspace(1)* %15 to i32 addrspace(4)*
  %17 = call spir_func i32 @_Z20atomic_load_explicitPU3AS4VU7_Atomici12memory_order12memory_scope(i32 addrspace(4)* %16, i32 0, i32 3) #0
  br label %loop

loop:                                             ; preds = %loop, %entry
  %18 = phi i32 [ %17, %entry ], [ %25, %loop ]
  %19 = and i32 %18, %14
  %20 = or i32 %19, %11
  %21 = or i32 %19, %13
  %22 = bitcast i8 addrspace(1)* %6 to i32 addrspace(1)*
  %23 = addrspacecast i32 addrspace(1)* %22 to i32 addrspace(4)*
  store i32 %20, i32* %expected, align 4
  %expected.as = addrspacecast i32* %expected to i32 addrspace(4)*
  %24 = call spir_func i1 @_Z39atomic_compare_exchange_strong_explicitPU3AS4VU7_AtomiciPU3AS4ii12memory_orderS4_12memory_scope(i32 addrspace(4)* %23, i32 addrspace(4)* %expected.as, i32 %21, i32 0, i32 0, i32 3) #0
  %25 = load i32, i32 addrspace(4)* %expected.as, align 4
  %26 = and i32 %25, %14
  %27 = icmp ne i32 %26, %19
  br i1 %27, label %loop, label %done

done:                                             ; preds = %loop
  %28 = lshr i32 %25, %8
  %29 = trunc i32 %28 to i16
  ret i16 %29
}

define internal spir_func i16 @atomic.cmpxchg.release.monotonic.crossdevice.p1.i16(i8 addrspace(1)* %0, i16 %1, i16 %2) #0 {
entry:
  %expected = alloca i32, align 4
  %3 = ptrtoint i8 addrspace(1)* %0 to i64
  %4 = and i64 %3, 3
  %5 = sub i64 0, %4
  %6 = getelementptr i8, i8 addrspace(1)* %0, i64 %5
  %7 = trunc i64 %4 to i32
  %8 = mul i32 %7, 8
  %9 = shl i32 65535, %8
  %10 = zext i16 %1 to i32
  %11 = shl i32 %10, %8
  %12 = zext i16 %2 to i32
  %13 = shl i32 %12, %8
  %14 = xor i32 %9, -1
  %15 = bitcast i8 addrspace(1)* %6 to i32 addrspace(1)*
  %16 = addrspacecast i32 addrspace(1)* %15 to i32 addrspace(4)*
  %17 = call spir_func i32 @_Z20atomic_load_explicitPU3AS4VU7_Atomici12memory_order12memory_scope(i32 addrspace(4)* %16, i32 0, i32 3) #0
  br label %loop

loop:                                             ; preds = %loop, %entry
  %18 = phi i32 [ %17, %entry ], [ %25, %loop ]
  %19 = and i32 %18, %14
  %20 = or i32 %19, %11
  %21 = or i32 %19, %13
  %22 = bitcast i8 addrspace(1)* %6 to i32 addrspace(1)*
  %23 = addrspacecast i32 addrspace(1)* %22 to i32 addrspace(4)*
  store i32 %20, i32* %expected, align 4
  %expected.as = addrspacecast i32* %expected to i32 addrspace(4)*
  %24 = call spir_func i1 @_Z39atomic_compare_exchange_strong_explicitPU3AS4VU7_AtomiciPU3AS4ii12memory_orderS4_12memory_scope(i32 addrspace(4)* %23, i32 addrspace(4)* %expected.as, i32 %21, i32 3, i32 0, i32 3) #0
  %25 = load i32, i32 addrspace(4)* %expected.as, align 4
  %26 = and i32 %25, %14
  %27 = icmp ne i32 %26, %19
  br i1 %27, label %loop, label %done

done:                                             ; preds = %loop
  %28 = lshr i32 %25, %8
  %29 = trunc i32 %28 to i16
  ret i16 %29
}

declare spir_func void @_Z9mem_fencej(i32) #0

declare spir_func i32 @_Z20atomic_load_explicitPU3AS4VU7_Atomici12memory_order12memory_scope(i32 addrspace(4)*, i32, i32) #0

declare spir_func i1 @_Z39atomic_compare_exchange_strong_explicitPU3AS4VU7_AtomiciPU3AS4ii12memory_orderS4_12memory_scope(i32 addrspace(4)*, i32 addrspace(4)*, i32, i32, i32, i32) #0

attributes #0 = { nounwind }

!spirv.MemoryModel = !{!0}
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
!6 = !{i32 1, i32 1}
!7 = !{!"none", !"none"}
!8 = !{!"short*", !"short*"}
!9 = !{!"", !""}
!10 = !{!"short*", !"short*"}
