; An interface lists what its kernel reaches: only inputs before SPIR-V 1.4, and all variables from then on.
; A kernel that is also called gets a wrapper for its entry point.
; RUN: llvm-spirv %s -o %t.spv
; RUN: spirv-dis %t.spv | FileCheck %s --check-prefixes=CHECK,NEW
; RUN: llvm-spirv %s --spirv-max-version=1.3 -o %t.old.spv
; RUN: spirv-dis %t.old.spv | FileCheck %s --check-prefixes=CHECK,OLD
; RUN: %if opencl %{ %run %t.spv outer --items 2 i32[2] | FileCheck %s --check-prefix=RESULT %}
; RUN: %if opencl %{ %run %t.spv inner --items 2 i32[2] | FileCheck %s --check-prefix=RESULT %}

; NEW: Version: 1.4
; OLD: Version: 1.0
; NEW: OpEntryPoint Kernel %[[#WRAPPER:]] "inner" %seven %pointer %__spirv_BuiltInGlobalInvocationId{{$}}
; OLD: OpEntryPoint Kernel %[[#WRAPPER:]] "inner" %__spirv_BuiltInGlobalInvocationId{{$}}
; NEW: "outer" %seven %pointer %__spirv_BuiltInGlobalInvocationId{{$}}
; CHECK: "idle"{{$}}
; CHECK: OpExecutionMode %[[#WRAPPER]] LocalSizeHint 2 1 1
; CHECK: %[[#WRAPPER]] = OpFunction
; CHECK: OpFunctionCall %void %inner
; RESULT: arg0: 7 8

target triple = "spir64"

@seven = internal addrspace(2) constant i32 7
@pointer = internal addrspace(2) constant ptr addrspace(2) @seven
@unused = addrspace(2) constant i32 0

declare spir_func i64 @_Z13get_global_idj(i32)

define spir_kernel void @inner(ptr addrspace(1) %out) !work_group_size_hint !0 {
  %id = call spir_func i64 @_Z13get_global_idj(i32 0)
  %address = load ptr addrspace(2), ptr addrspace(2) @pointer
  %base = load i32, ptr addrspace(2) %address
  %short = trunc i64 %id to i32
  %value = add nsw i32 %base, %short
  %slot = getelementptr i32, ptr addrspace(1) %out, i64 %id
  store i32 %value, ptr addrspace(1) %slot
  ret void
}

define spir_kernel void @outer(ptr addrspace(1) %out) {
  call spir_func void @inner(ptr addrspace(1) %out)
  ret void
}

define spir_kernel void @idle() {
  ret void
}

!0 = !{i32 2}
