target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64-unknown-unknown"

@handler = addrspace(1) global i32 (i8)* @widen

define spir_func i32 @widen(i8 signext %x) #0 {
  %wide = sext i8 %x to i32
  ret i32 %wide
}

define spir_func i32 @dispatch() #1 {
  %target = load i32 (i8)*, i32 (i8)* addrspace(1)* @handler, align 8
  %result = call spir_func i32 %target(i8 signext -3) #2
  ret i32 %result
}

attributes #0 = { nounwind "referenced-indirectly" }
attributes #1 = { convergent nounwind }
attributes #2 = { convergent }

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
