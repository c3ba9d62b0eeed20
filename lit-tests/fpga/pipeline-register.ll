; A register in the pipeline is an instruction.
; RUN: llvm-spirv %s --spirv-ext=+SPV_INTEL_fpga_reg -o %t.spv
; RUN: llvm-spirv -to-text %t.spv -o - | FileCheck %s --check-prefix=SPIRV
; RUN: llvm-spirv -r %t.spv -o - | llvm-dis | FileCheck %s --check-prefix=LLVM

target triple = "spir64-unknown-unknown"

; SPIRV: FunctionParameter [[#INT:]] [[#VALUE:]]
; SPIRV: FPGARegINTEL [[#INT]] [[#HELD:]] [[#VALUE]]
; SPIRV: ReturnValue [[#HELD]]

; LLVM: @0 = {{.*}} c"__builtin_intel_fpga_reg\00"
; LLVM: %held = call i32 @llvm.annotation.i32.p0(i32 %value, ptr @0,

@text = private constant [25 x i8] c"__builtin_intel_fpga_reg\00", section "llvm.metadata"

define spir_func i32 @hold(i32 %value) {
  %held = call i32 @llvm.annotation(i32 %value, ptr @text, ptr null, i32 0)
  ret i32 %held
}
