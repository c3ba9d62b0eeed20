; SPV_EXT_float8, SPV_EXT_ocp_microscaling_types, SPV_INTEL_float4, SPV_INTEL_int4 and SPV_INTEL_fp_conversions.

; DEFINE: %{allowed} = +SPV_EXT_float8,+SPV_EXT_ocp_microscaling_types,+SPV_INTEL_float4,+SPV_INTEL_int4,+SPV_INTEL_fp_conversions
; RUN: llvm-spirv %s --spirv-ext=%{allowed} -o %t.spv
; RUN: llvm-spirv -to-text %t.spv -o - | FileCheck %s --check-prefix=SPIRV
; RUN: llvm-spirv -r -S %t.spv -o %t.ll
; RUN: FileCheck %s --check-prefix=LLVM < %t.ll
; RUN: llvm-spirv %t.ll --spirv-ext=%{allowed} -spirv-text -o - | FileCheck %s --check-prefix=SPIRV
; RUN: expect-status 18 llvm-spirv %s --spirv-ext=%{allowed},-SPV_EXT_float8 -o %t.spv | FileCheck %s --check-prefix=REFUSED

; REFUSED: SPV_EXT_float8

; SPIRV-DAG: Decorate [[#CLAMPED:]] SaturatedToLargestFloat8NormalConversionEXT
; SPIRV-DAG: TypeInt [[#I4:]] 4 0
; SPIRV-DAG: TypeFloat [[#E4M3:]] 8 4214
; SPIRV-DAG: TypeFloat [[#E5M2:]] 8 4215
; SPIRV-DAG: TypeFloat [[#E2M1:]] 4 4225
; SPIRV-DAG: TypeFloat [[#INTEL_E2M1:]] 4 6214
; SPIRV-DAG: TypeVector [[#FOUR_E2M1:]] [[#E2M1]] 4

target triple = "spir64"

; SPIRV: FConvert [[#E4M3]] [[#CLAMPED]]
; SPIRV: Bitcast [[#E4M3]] [[#BITS:]]
; SPIRV: FConvert [[#]] [[#]] [[#BITS]]
; LLVM: [[NARROW:%.+]] = call spir_func i8 @_Z43__builtin_spirv_ClampConvertFP16ToE4M3INTELDh(half %x)
; LLVM: call spir_func half @_Z36__builtin_spirv_ConvertE4M3ToFP16EXTc(i8 [[NARROW]])
define spir_func half @there_and_back(half %x) {
  %narrow = call spir_func i8 @__builtin_spirv_ClampConvertFP16ToE4M3INTEL(half %x)
  %wide = call spir_func half @__builtin_spirv_ConvertE4M3ToFP16EXT(i8 %narrow)
  ret half %wide
}

; SPIRV: Bitcast [[#FOUR_E2M1]]
; LLVM: [[LANES:%.+]] = bitcast i16 %packed to <4 x i4>
; LLVM: call spir_func <4 x half> @_Z36__builtin_spirv_ConvertE2M1ToFP16EXTDv4_i(<4 x i4> [[LANES]])
define spir_func <4 x half> @unpack(i16 %packed) {
  %wide = call spir_func <4 x half> @__builtin_spirv_ConvertE2M1ToFP16EXT(i16 %packed)
  ret <4 x half> %wide
}

; SPIRV: FConvert [[#INTEL_E2M1]]
; SPIRV: ClampConvertFToSINTEL [[#I4]]
; SPIRV: StochasticRoundFToFINTEL [[#E5M2]]
; LLVM: call spir_func i4 @_Z38__builtin_spirv_ConvertFP16ToE2M1INTELDh(half %x)
; LLVM: call spir_func i4 @_Z43__builtin_spirv_ClampConvertFP16ToInt4INTELDh(half %x)
; LLVM: call spir_func i8 @_Z46__builtin_spirv_StochasticRoundFP16ToE5M2INTELDhi(half %x, i32 %seed)
define spir_func i8 @intel(half %x, i32 %seed) {
  %float4 = call spir_func i4 @__builtin_spirv_ConvertFP16ToE2M1INTEL(half %x)
  %int4 = call spir_func i4 @__builtin_spirv_ClampConvertFP16ToInt4INTEL(half %x)
  %rounded = call spir_func i8 @__builtin_spirv_StochasticRoundFP16ToE5M2INTEL(half %x, i32 %seed)
  ret i8 %rounded
}

declare spir_func i8 @__builtin_spirv_ClampConvertFP16ToE4M3INTEL(half)
declare spir_func half @__builtin_spirv_ConvertE4M3ToFP16EXT(i8)
declare spir_func <4 x half> @__builtin_spirv_ConvertE2M1ToFP16EXT(i16)
declare spir_func i4 @__builtin_spirv_ConvertFP16ToE2M1INTEL(half)
declare spir_func i4 @__builtin_spirv_ClampConvertFP16ToInt4INTEL(half)
declare spir_func i8 @__builtin_spirv_StochasticRoundFP16ToE5M2INTEL(half, i32)
