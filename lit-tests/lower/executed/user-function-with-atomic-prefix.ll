; A function defined in the module is not a built-in, though its name starts like one.

; RUN: llvm-spirv %s -o %t.spv
; RUN: %if opencl %{ %run %t.spv test --hex \
; RUN:   u32:30,12 \
; RUN:   u32:0xaaaaaaaa,0xaaaaaaaa | FileCheck %s %}

; CHECK: arg1: 0x15 0xaaaaaaaa

target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64-unknown-unknown"

define spir_func i32 @_Z17atomic_fetch_meanPU3AS1jj(ptr addrspace(1) %p, i32 %b) {
  %a = load i32, ptr addrspace(1) %p, align 4
  %sum = add i32 %a, %b
  %mean = lshr i32 %sum, 1
  ret i32 %mean
}

define spir_kernel void @test(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %in1 = getelementptr i32, ptr addrspace(1) %in, i64 1
  %b = load i32, ptr addrspace(1) %in1, align 4
  %r = call spir_func i32 @_Z17atomic_fetch_meanPU3AS1jj(ptr addrspace(1) %in, i32 %b)
  store i32 %r, ptr addrspace(1) %out, align 4
  ret void
}

!opencl.ocl.version = !{!0}
!spirv.Source = !{!1}
!0 = !{i32 2, i32 0}
!1 = !{i32 3, i32 200000}
