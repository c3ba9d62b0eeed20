; SPV_INTEL_predicated_io.

; RUN: llvm-spirv %s --spirv-ext=+SPV_INTEL_predicated_io -o %t.spv
; RUN: llvm-spirv -to-text %t.spv -o - | FileCheck %s --check-prefix=SPIRV
; RUN: llvm-spirv -r --spirv-target-env=CL2.0 %t.spv -o - | llvm-dis | FileCheck %s --check-prefix=LLVM
; RUN: expect-status 18 llvm-spirv %s -o %t.refused.spv | FileCheck %s --check-prefix=REFUSED

; REFUSED: SPV_INTEL_predicated_io
; SPIRV: Extension "SPV_INTEL_predicated_io"

target triple = "spir64"

define spir_func void @f(ptr addrspace(1) %p, i1 %wanted) {
  ; SPIRV: PredicatedLoadINTEL
  ; LLVM: call {{.*}} @_Z27__spirv_PredicatedLoadINTELPU3AS1ibi(
  %n = call spir_func i32 @_Z27__spirv_PredicatedLoadINTELPU3AS1ibi(ptr addrspace(1) %p, i1 %wanted, i32 0)
  ; SPIRV: PredicatedStoreINTEL
  ; LLVM: call {{.*}} @_Z28__spirv_PredicatedStoreINTELPU3AS1iib(
  call spir_func void @_Z28__spirv_PredicatedStoreINTELPU3AS1iib(ptr addrspace(1) %p, i32 %n, i1 %wanted)
  ret void
}

declare spir_func i32 @_Z27__spirv_PredicatedLoadINTELPU3AS1ibi(ptr addrspace(1), i1, i32)
declare spir_func void @_Z28__spirv_PredicatedStoreINTELPU3AS1iib(ptr addrspace(1), i32, i1)
