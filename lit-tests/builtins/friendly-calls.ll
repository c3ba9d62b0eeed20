; RUN: llvm-spirv %s -o %t.spv
; RUN: spirv-dis %t.spv | FileCheck %s --check-prefix=SPIRV
; RUN: llvm-spirv -r --spirv-target-env=SPV-IR %t.spv -o - | llvm-dis | FileCheck %s --check-prefix=LLVM

target triple = "spir64"

%pair = type { i32, i32 }
%half = type { half }

; SPIRV: OpDecorate %__spirv_BuiltInWorkgroupSize BuiltIn WorkgroupSize
@__spirv_BuiltInWorkgroupSize = external addrspace(1) constant <3 x i64>

; SPIRV: OpDecorate %[[SPEC:[^ ]+]] SpecId 7
; SPIRV: %[[SPEC]] = OpSpecConstant %uint 42

; LLVM-LABEL: @calls(
define spir_func void @calls(ptr %out, <2 x float> %v, i32 %n, i64 %axis) {
  ; A load from inside a variable reads one dimension.
  ; LLVM: call spir_func i64 @_Z28__spirv_BuiltInWorkgroupSizei(i32 2)
  %z = load i64, ptr addrspace(1) getelementptr (i8, ptr addrspace(1) @__spirv_BuiltInWorkgroupSize, i64 16)
  ; LLVM: %[[AXIS:.+]] = trunc i64 %axis to i32
  ; LLVM: call spir_func i64 @_Z28__spirv_BuiltInWorkgroupSizei(i32 %[[AXIS]])
  %at = getelementptr <3 x i64>, ptr addrspace(1) @__spirv_BuiltInWorkgroupSize, i64 0, i64 %axis
  %any = load i64, ptr addrspace(1) %at

  ; SPIRV: %[[NAN:[^ ]+]] = OpIsNan %v2bool %v
  ; SPIRV: OpSelect %v2uchar %[[NAN]]
  ; LLVM: call spir_func <2 x i8> @_Z13__spirv_IsNanDv2_f(
  %nan = call spir_func <2 x i8> @_Z13__spirv_IsNanDv2_f(<2 x float> %v)

  ; SPIRV: %[[WIDE:[^ ]+]] = OpUMulExtended %pair %n %[[SPEC]]
  ; LLVM: call spir_func void @_Z20__spirv_UMulExtendedjj(ptr sret(%pair) {{.*}}, i32 %n, i32 42)
  %spec = call spir_func i32 @_Z20__spirv_SpecConstantii(i32 7, i32 42)
  call spir_func void @_Z20__spirv_UMulExtendedjj(ptr sret(%pair) %out, i32 %n, i32 %spec)
  ret void
}

; SYCL's half is a struct, passed and returned in memory.
; SPIRV: %[[WHOLE:[^ ]+]] = OpLoad %{{[^ ]+}} %value
; SPIRV: %[[HALF:[^ ]+]] = OpCompositeExtract %{{[^ ]+}} %[[WHOLE]] 0
; SPIRV: OpGroupNonUniformShuffle %{{[^ ]+}} %uint_3 %[[HALF]] %uint_1
; SPIRV: OpStore %result
define spir_func void @wrapped(ptr %result, ptr %value) {
  call spir_func void @__spirv_GroupNonUniformShuffle(ptr sret(%half) %result, i32 3, ptr byval(%half) %value, i32 1)
  ret void
}

declare spir_func <2 x i8> @_Z13__spirv_IsNanDv2_f(<2 x float>)
declare spir_func i32 @_Z20__spirv_SpecConstantii(i32, i32)
declare spir_func void @_Z20__spirv_UMulExtendedjj(ptr sret(%pair), i32, i32)
declare spir_func void @__spirv_GroupNonUniformShuffle(ptr sret(%half), i32, ptr byval(%half), i32)
