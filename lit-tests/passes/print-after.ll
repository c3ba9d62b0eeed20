; --print-after stops at a step, and shows what only SPIR-V has.
; RUN: llvm-spirv-rs %s --print-after=read | FileCheck %s --check-prefix=READ
; RUN: llvm-spirv-rs %s --print-after=finish-extensions | FileCheck %s --check-prefix=LAST
; RUN: llvm-spirv %s -o %t.spv
; RUN: llvm-spirv-rs -r %t.spv --print-after=read | FileCheck %s --check-prefix=LAST
; RUN: expect-status 255 llvm-spirv-rs %s --print-after=raise-builtins | FileCheck %s --check-prefix=UNKNOWN

; READ: define spir_kernel void @k(ptr addrspace(1) %p) !reqd_work_group_size
; READ: call spir_func float @_Z4sqrtf(float %x)

; LAST: @g = addrspace(1) global i32 0 decorated({{.*}}Volatile)
; LAST: define spir_kernel void @k(float addrspace(1)* %p){{.*}} modes({{.*}}LocalSize 8 4 2
; LAST: %y = OpenCL.sqrt float, float %x

; UNKNOWN: this translation has no step 'raise-builtins' to print after
; UNKNOWN: help: its steps are read, {{.*}}, lower-builtins,

target triple = "spir64"

@g = addrspace(1) global i32 0, !spirv.Decorations !1

define spir_kernel void @k(ptr addrspace(1) %p) !reqd_work_group_size !0 {
  %x = load float, ptr addrspace(1) %p
  %y = call spir_func float @_Z4sqrtf(float %x)
  store float %y, ptr addrspace(1) %p
  ret void
}

declare spir_func float @_Z4sqrtf(float)

!0 = !{i32 8, i32 4, i32 2}
!1 = !{!2}
!2 = !{i32 21}
