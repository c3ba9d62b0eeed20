; ModuleID = '<stdin>'
source_filename = "<stdin>"
target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64-unknown-unknown"

%structtype = type { i32, ptr }
%structtype.0 = type { ptr }

@count = addrspace(1) global i32 0
@scale = addrspace(1) global float 1.000000e+00
@table = addrspace(1) global [2 x ptr addrspace(1)] [ptr addrspace(1) @count, ptr addrspace(1) @scale]

; Function Attrs: convergent nounwind
declare spir_func void @_Z7consumePU3AS1Dv4_s(ptr addrspace(1)) #0

; Function Attrs: convergent nounwind
declare spir_func void @by_value(ptr byval(%structtype)) #0

; Function Attrs: nounwind
define spir_func void @through_memory(ptr addrspace(1) %p, ptr addrspace(1) %unused) #1 {
  %slot = alloca ptr addrspace(1), align 8
  store ptr addrspace(1) %p, ptr %slot, align 8
  %q = load ptr addrspace(1), ptr %slot, align 8
  call spir_func void @clear(ptr addrspace(1) %q) #1
  ret void
}

; Function Attrs: nounwind
define spir_func void @clear(ptr addrspace(1) %p) #1 {
  store double 0.000000e+00, ptr addrspace(1) %p, align 8
  ret void
}

; Function Attrs: nounwind
define spir_func ptr addrspace(1) @edges(i32 %n) #1 {
entry:
  switch i32 %n, label %other [
    i32 1, label %0
    i32 2, label %0
  ]

0:                                                ; preds = %entry, %entry
  %1 = bitcast ptr addrspace(1) @scale to ptr addrspace(1)
  br label %join

other:                                            ; preds = %entry
  br label %join

join:                                             ; preds = %other, %0
  %p = phi ptr addrspace(1) [ @count, %other ], [ %1, %0 ]
  ret ptr addrspace(1) %p
}

; Function Attrs: nounwind
define spir_func i64 @fields(%structtype.0 %holder) #1 {
  %p = extractvalue %structtype.0 %holder, 0
  %1 = bitcast ptr %p to ptr
  %value = load i64, ptr %1, align 4
  ret i64 %value
}

; Function Attrs: nounwind
define spir_func void @points_to_itself() #1 {
  %cell = alloca ptr, align 8
  %1 = bitcast ptr %cell to ptr
  store ptr %cell, ptr %1, align 8
  ret void
}

attributes #0 = { convergent nounwind }
attributes #1 = { nounwind }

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
!4 = !{!"cl_doubles"}
!5 = !{i16 0, i16 0}
