; Device code cannot call a SYCL kernel, so the entry point holds the body.
; RUN: llvm-spirv %s -o %t.spv
; RUN: spirv-dis %t.spv | FileCheck %s --implicit-check-not=OpFunctionCall --implicit-check-not=Export

; CHECK: OpEntryPoint Kernel [[KERNEL:%[^ ]+]] "fill"
; CHECK: [[KERNEL]] = OpFunction
; CHECK: OpStore
target triple = "spir64"

define weak_odr spir_kernel void @fill(ptr addrspace(1) %out) {
  store i32 1, ptr addrspace(1) %out
  ret void
}

!spirv.Source = !{!0}
!0 = !{i32 4, i32 100000}
