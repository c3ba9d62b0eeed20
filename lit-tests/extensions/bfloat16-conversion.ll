; SPV_INTEL_bfloat16_conversion.

; RUN: llvm-spirv %s --spirv-ext=+SPV_INTEL_bfloat16_conversion -o %t.spv
; RUN: llvm-spirv -to-text %t.spv -o - | FileCheck %s --check-prefix=SPIRV
; RUN: llvm-spirv -r --spirv-target-env=CL2.0 %t.spv -o - | llvm-dis | FileCheck %s --check-prefix=LLVM
; RUN: expect-status 18 llvm-spirv %s -o %t.refused.spv | FileCheck %s --check-prefix=REFUSED

; REFUSED: SPV_INTEL_bfloat16_conversion
; SPIRV: Extension "SPV_INTEL_bfloat16_conversion"

target triple = "spir64"

define spir_func void @f(<2 x float> %x) {
  ; SPIRV: ConvertFToBF16INTEL
  ; LLVM: call {{.*}} @_Z34intel_convert_bfloat162_as_ushort2Dv2_f(
  %bits = call spir_func <2 x i16> @_Z34intel_convert_bfloat162_as_ushort2Dv2_f(<2 x float> %x)
  ; SPIRV: ConvertBF16ToFINTEL
  ; LLVM: call {{.*}} @_Z33intel_convert_as_bfloat162_float2Dv2_t(
  call spir_func <2 x float> @_Z33intel_convert_as_bfloat162_float2Dv2_t(<2 x i16> %bits)
  ret void
}

declare spir_func <2 x i16> @_Z34intel_convert_bfloat162_as_ushort2Dv2_f(<2 x float>)
declare spir_func <2 x float> @_Z33intel_convert_as_bfloat162_float2Dv2_t(<2 x i16>)
