; A module that needs extensions is rewritten into one that needs none, and keeps its specialisation constants.
; RUN: llvm-spirv --spirv-ext=+all %s -o %t.new.spv && spirv-dis %t.new.spv | grep OpExtension
; RUN: llvm-spirv --emit=spirv --spirv-max-version=1.0 %t.new.spv -o %t.old.spv && spirv-val --target-env spv1.0 %t.old.spv
; RUN: spirv-dis %t.old.spv | FileCheck %s --implicit-check-not=OpExtension
; RUN: %if opencl %{ %run %t.old.spv k --items 4 f32:0.5,3 'i32[3]' | FileCheck %s --check-prefix=RESULT %}
; CHECK: SpecId 7
; CHECK: OpSpecConstant {{.*}} 3
; CHECK: OpAtomicCompareExchange
; RESULT: arg0: 4.5 9
; RESULT: arg1: -1073741824 -509 -1

; What is allowed stays, and a constant that gets a value is one no more.
; RUN: llvm-spirv --emit=spirv --spirv-ext=+SPV_EXT_shader_atomic_float_add --spec-const=7:i32:5 %t.new.spv -o %t.same.spv
; RUN: spirv-dis %t.same.spv | FileCheck %s --check-prefix=SAME --implicit-check-not=SpecId
; SAME: OpAtomicFAddEXT

; Our assembly is read like the binary.
; RUN: llvm-spirv -to-text --spirv-tools-dis %t.new.spv -o %t.spvasm
; RUN: llvm-spirv -to-binary %t.spvasm -o - | cmp - %t.new.spv
; RUN: llvm-spirv --emit=spirv --spirv-max-version=1.0 %t.spvasm -o - | cmp - %t.old.spv

target triple = "spir64"

@shared = linkonce_odr addrspace(1) global i32 0

declare spir_func i32 @_Z17__spirv_SDot_Rintiii(i32, i32, i32)
declare spir_func i32 @_Z24__spirv_UDotAccSat_RuintDv4_hS_j(<4 x i8>, <4 x i8>, i32)
declare spir_func i32 @_Z20__spirv_SpecConstantii(i32, i32)

define spir_kernel void @k(ptr addrspace(1) %floats, ptr addrspace(1) %word) {
  %three = call spir_func i32 @_Z20__spirv_SpecConstantii(i32 7, i32 3)
  %one = sub nsw i32 %three, 2
  %next = getelementptr float, ptr addrspace(1) %floats, i32 %one
  %sum = atomicrmw fadd ptr addrspace(1) %floats, float 1.0 syncscope("device") monotonic
  %most = atomicrmw fmax ptr addrspace(1) %next, float 9.0 syncscope("device") acq_rel
  %likely = call i32 @llvm.expect.i32(i32 %three, i32 3)
  %reversed = call i32 @llvm.bitreverse.i32(i32 %likely)
  store i32 %reversed, ptr addrspace(1) %word
  ; 1 * 3 + 4 * -128
  %dot = call spir_func i32 @_Z17__spirv_SDot_Rintiii(i32 u0x0401, i32 u0x8003, i32 0)
  %second = getelementptr i32, ptr addrspace(1) %word, i32 1, !spirv.Decorations !0
  store i32 %dot, ptr addrspace(1) %second
  %full = call spir_func i32 @_Z24__spirv_UDotAccSat_RuintDv4_hS_j(<4 x i8> splat (i8 -1), <4 x i8> splat (i8 1), i32 -9)
  %third = getelementptr i32, ptr addrspace(1) %word, i32 2
  store i32 %full, ptr addrspace(1) %third
  ret void
}

; A cache control.
!0 = !{!1}
!1 = !{i32 6443, i32 0, i32 1}
