; PoCL reads SPIR-V by running the translator, and loads the result with its own LLVM 19.
; REQUIRES: pocl

; The translator is reached through a script that records how it is called.
; RUN: printf '#!/bin/sh\necho "$@" >> %t.calls\nexec %translator "$@"\n' > %t.sh && chmod +x %t.sh && rm -f %t.calls
; RUN: llvm-spirv %s -o %t.spv
; DEFINE: %{pocl} = env POCL_PATH_LLVM_SPIRV=%t.sh %run_pocl %t.spv

; RUN: %{pocl} copy i32:1,2,3,4 'i32[4]' | FileCheck %s --check-prefix=COPY
; COPY: arg1: 1 2 3 0

; RUN: %{pocl} constants 'i32[1]' 'f32[1]' | FileCheck %s --check-prefix=DEFAULT
; DEFAULT:      arg0: 5
; DEFAULT-NEXT: arg1: 1.0

; RUN: %{pocl} constants 'i32[1]' 'f32[1]' --spec-const 7:i32=-9 --spec-const 8:f32=2.5 | FileCheck %s --check-prefix=SET
; SET:      arg0: -9
; SET-NEXT: arg1: 2.5

; RUN: FileCheck %s --check-prefix=CALLS < %t.calls
; CALLS: --spec-const-info
; CALLS: --spec-const={{.*}} -r

target triple = "spir64-unknown-unknown"

define spir_kernel void @copy(ptr addrspace(1) %from, ptr addrspace(1) %to) {
  call void @llvm.memcpy.p1.p1.i64(ptr addrspace(1) %to, ptr addrspace(1) %from, i64 12, i1 false)
  ret void
}

define spir_kernel void @constants(ptr addrspace(1) %integer, ptr addrspace(1) %float) {
  %i = call spir_func i32 @_Z20__spirv_SpecConstantii(i32 7, i32 5)
  store i32 %i, ptr addrspace(1) %integer
  %f = call spir_func float @_Z20__spirv_SpecConstantif(i32 8, float 1.0)
  store float %f, ptr addrspace(1) %float
  ret void
}

declare spir_func i32 @_Z20__spirv_SpecConstantii(i32, i32)
declare spir_func float @_Z20__spirv_SpecConstantif(i32, float)
