; SPV_INTEL_bindless_images.

; RUN: llvm-spirv %s --spirv-ext=+SPV_INTEL_bindless_images -o %t.spv
; RUN: llvm-spirv -to-text %t.spv -o - | FileCheck %s --check-prefix=SPIRV
; RUN: llvm-spirv -r --spirv-target-env=CL2.0 %t.spv -o - | llvm-dis | FileCheck %s --check-prefix=LLVM
; RUN: expect-status 18 llvm-spirv %s -o %t.refused.spv | FileCheck %s --check-prefix=REFUSED

; REFUSED: SPV_INTEL_bindless_images
; SPIRV: Extension "SPV_INTEL_bindless_images"

target triple = "spir64"

define spir_func void @f(i64 %handle) {
  ; SPIRV: ConvertHandleToSamplerINTEL
  ; LLVM: call {{.*}} @_Z35__spirv_ConvertHandleToSamplerINTELm(
  call spir_func target("spirv.Sampler") @_Z35__spirv_ConvertHandleToSamplerINTELm(i64 %handle)
  ; SPIRV: ConvertHandleToImageINTEL
  ; LLVM: call {{.*}} @_Z76__spirv_ConvertHandleToImageINTEL_RPU3AS133__spirv_Image__void_1_0_0_0_0_0_0m(
  call spir_func target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) @_Z33__spirv_ConvertHandleToImageINTELm(i64 %handle)
  ret void
}

declare spir_func target("spirv.Sampler") @_Z35__spirv_ConvertHandleToSamplerINTELm(i64)
declare spir_func target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) @_Z33__spirv_ConvertHandleToImageINTELm(i64)
