; SPV_INTEL_2d_block_io.

; RUN: llvm-spirv %s --spirv-ext=+SPV_INTEL_2d_block_io -o %t.spv
; RUN: llvm-spirv -to-text %t.spv -o - | FileCheck %s --check-prefix=SPIRV
; RUN: llvm-spirv -r --spirv-target-env=CL2.0 %t.spv -o - | llvm-dis | FileCheck %s --check-prefix=LLVM
; RUN: expect-status 18 llvm-spirv %s -o %t.refused.spv | FileCheck %s --check-prefix=REFUSED

; REFUSED: SPV_INTEL_2d_block_io
; SPIRV: Capability Subgroup2DBlockTransposeINTEL
; SPIRV: Extension "SPV_INTEL_2d_block_io"

target triple = "spir64"

define spir_func void @f(ptr addrspace(1) %p, <2 x i32> %at, ptr %to) {
  ; SPIRV: Subgroup2DBlockLoadTransposeINTEL
  ; LLVM: call {{.*}} @_Z41__spirv_Subgroup2DBlockLoadTransposeINTELiiiiPU3AS1iiiiDv2_iPi(
  call spir_func void @_Z41__spirv_Subgroup2DBlockLoadTransposeINTELiiiiPU3AS1iiiiDv2_iPi(i32 4, i32 8, i32 16, i32 1, ptr addrspace(1) %p, i32 64, i32 64, i32 64, <2 x i32> %at, ptr %to)
  ret void
}

declare spir_func void @_Z41__spirv_Subgroup2DBlockLoadTransposeINTELiiiiPU3AS1iiiiDv2_iPi(i32, i32, i32, i32, ptr addrspace(1), i32, i32, i32, <2 x i32>, ptr)
