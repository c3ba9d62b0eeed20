; A helper is exported only if drivers turn it back into its intrinsic, which they cannot do with an internal one.
; RUN: llvm-spirv %s -o %t.spv
; RUN: spirv-dis %t.spv | FileCheck %s --implicit-check-not=LinkageAttributes

; CHECK-DAG: LinkageAttributes "mixed" Export
; CHECK-DAG: LinkageAttributes "spirv.llvm_bswap_i32" Export
target triple = "spir64-unknown-unknown"

define spir_func i32 @mixed(i32 %x) {
  %swapped = call i32 @llvm.bswap.i32(i32 %x)
  %reversed = call i32 @llvm.bitreverse.i32(i32 %swapped)
  ret i32 %reversed
}
