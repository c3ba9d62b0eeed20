; An alloca whose size is known only at run time needs the extension.

; RUN: llvm-spirv --spirv-ext=+SPV_INTEL_variable_length_array %s -o %t.spv
; RUN: llvm-spirv -to-text %t.spv -o - | FileCheck %s --check-prefix=SPIRV
; RUN: llvm-spirv -r %t.spv -o - | llvm-dis | FileCheck %s --check-prefix=LLVM
; RUN: expect-status 8 llvm-spirv %s -o %t.plain.spv | FileCheck %s --check-prefix=PLAIN

; SPIRV: SaveMemoryINTEL [[#]] [[#SAVED:]]
; SPIRV: VariableLengthArrayINTEL
; SPIRV: RestoreMemoryINTEL [[#SAVED]]
; LLVM: %saved = call ptr @llvm.stacksave.p0()
; LLVM: %array = alloca i32, i64 %n, align 16
; LLVM: call void @llvm.stackrestore.p0(ptr %saved)
; PLAIN: help: pass --spirv-ext=+SPV_INTEL_variable_length_array

target triple = "spir64-unknown-unknown"

define spir_func void @scratch(i64 %n) {
  %saved = call ptr @llvm.stacksave()
  %array = alloca i32, i64 %n, align 16
  store i32 1, ptr %array
  call void @llvm.stackrestore(ptr %saved)
  ret void
}
