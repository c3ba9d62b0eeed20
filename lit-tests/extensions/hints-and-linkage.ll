; SPV_EXT_optnone, SPV_INTEL_optnone, SPV_KHR_linkonce_odr, SPV_INTEL_fp_fast_math_mode and
; SPV_KHR_no_integer_wrap_decoration. Without them, the module is still written.

; DEFINE: %{allowed} = +SPV_KHR_linkonce_odr,+SPV_INTEL_fp_fast_math_mode,+SPV_KHR_no_integer_wrap_decoration
; RUN: llvm-spirv %s --spirv-max-version=1.3 --spirv-ext=%{allowed},+SPV_EXT_optnone -o %t.spv
; RUN: llvm-spirv -r %t.spv -o - | llvm-dis | FileCheck %s
; RUN: llvm-spirv %s --spirv-max-version=1.3 --spirv-ext=%{allowed},+SPV_INTEL_optnone -o %t.spv
; RUN: llvm-spirv -r %t.spv -o - | llvm-dis | FileCheck %s
; RUN: llvm-spirv %s --spirv-max-version=1.3 -spirv-text -o - | not grep Extension

target triple = "spir64"

; CHECK: define linkonce_odr spir_func float @scale(float %x, i32 %n) #[[#ATTRIBUTES:]]
; CHECK: add nuw nsw i32 %n, 1
; CHECK: fmul reassoc contract float
; CHECK: attributes #[[#ATTRIBUTES]] = { noinline nounwind optnone }
define linkonce_odr spir_func float @scale(float %x, i32 %n) noinline optnone {
  %next = add nuw nsw i32 %n, 1
  %factor = sitofp i32 %next to float
  %product = fmul reassoc contract float %x, %factor
  ret float %product
}
