; RUN: llvm-spirv %s --spirv-ext=+SPV_AMD_weak_linkage -o %t.spv
; RUN: spirv-val %t.spv
; RUN: spirv-dis %t.spv | FileCheck %s --check-prefixes=WEAK,ALONE
; RUN: llvm-spirv -r -S %t.spv -o - | FileCheck %s --check-prefix=LLVM
; RUN: llvm-spirv %s --spirv-ext=+all -o %t.spv
; RUN: spirv-dis %t.spv | FileCheck %s --check-prefixes=WEAK,BOTH
; RUN: llvm-spirv %s -o %t.spv
; RUN: spirv-dis %t.spv | FileCheck %s --check-prefix=CORE --implicit-check-not=Weak

; WEAK-DAG: OpCapability WeakLinkageAMD
; WEAK-DAG: LinkageAttributes "limit" WeakAMD
; WEAK-DAG: LinkageAttributes "fallback" WeakAMD
; ALONE-DAG: LinkageAttributes "counter" WeakAMD
; ALONE-DAG: LinkageAttributes "instance" WeakAMD
; BOTH-DAG: LinkageAttributes "counter" LinkOnceODR
; BOTH-DAG: LinkageAttributes "instance" LinkOnceODR
; CORE: LinkageAttributes "fallback" Export

; LLVM: @limit = weak addrspace(1) global i32 7
; LLVM: define weak spir_func i32 @fallback()

target triple = "spir64-unknown-unknown"

@limit = weak addrspace(1) global i32 7
@counter = linkonce_odr addrspace(1) global i32 0

define weak spir_func i32 @fallback() {
  ret i32 1
}

define weak_odr spir_func i32 @instance() {
  ret i32 2
}
