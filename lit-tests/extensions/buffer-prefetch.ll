; SPV_INTEL_subgroup_buffer_prefetch.

; RUN: llvm-spirv %s --spirv-ext=+SPV_INTEL_subgroup_buffer_prefetch -o %t.spv
; RUN: llvm-spirv -to-text %t.spv -o - | FileCheck %s --check-prefix=SPIRV
; RUN: llvm-spirv -r --spirv-target-env=CL2.0 %t.spv -o - | llvm-dis | FileCheck %s --check-prefix=LLVM
; RUN: expect-status 18 llvm-spirv %s -o %t.refused.spv | FileCheck %s --check-prefix=REFUSED

; REFUSED: SPV_INTEL_subgroup_buffer_prefetch
; SPIRV: Extension "SPV_INTEL_subgroup_buffer_prefetch"
; SPIRV: Constant [[#]] [[#BYTES:]] 8

target triple = "spir64"

define spir_func void @f(ptr addrspace(1) %p) {
  ; SPIRV: SubgroupBlockPrefetchINTEL [[#]] [[#BYTES]]
  ; LLVM: call {{.*}} @_Z34__spirv_SubgroupBlockPrefetchINTELPU3AS1Ktj(
  call spir_func void @_Z34intel_sub_group_block_prefetch_us4PU3AS1Kt(ptr addrspace(1) %p)
  ret void
}

declare spir_func void @_Z34intel_sub_group_block_prefetch_us4PU3AS1Kt(ptr addrspace(1))
