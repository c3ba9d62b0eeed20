; LLVM output keeps how a symbol is exposed. A constant that the host initialises is no constant to SPIR-V, whose
; consumer would fold its loads to the placeholder.
; RUN: llvm-spirv %s --emit=llvm -o - | llvm-dis | FileCheck %s
; RUN: llvm-spirv %s --emit=llvm -S -o - | FileCheck %s
; RUN: llvm-spirv %s -o %t.spv
; RUN: llvm-spirv -r %t.spv -S -o - | FileCheck %s --check-prefix=BACK

target triple = "spir64-unknown-unknown"

; CHECK: @weights = hidden addrspace(1) externally_initialized constant
; BACK: @weights = addrspace(1) global [4 x i32]
; BACK: @fixed = addrspace(1) constant i32 7
@weights = hidden addrspace(1) externally_initialized constant [4 x i32] zeroinitializer
@fixed = addrspace(1) constant i32 7

; CHECK: @own = thread_local addrspace(1) constant
@own = thread_local addrspace(1) constant i32 0

; CHECK: define protected dllexport spir_kernel void @main()
define protected dllexport spir_kernel void @main() {
  ret void
}
