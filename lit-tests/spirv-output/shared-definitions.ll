; Two modules may each define an inline function or a template, and must still link.

; RUN: llvm-spirv %s -o %t.1.spv
; RUN: sed -e s/@first/@second/ -e /weak_odr/d %s | llvm-spirv -o %t.2.spv
; RUN: llvm-spirv -r %t.1.spv -o %t.1.bc
; RUN: llvm-spirv -r %t.2.spv -o %t.2.bc
; RUN: llvm-link %t.1.bc %t.2.bc -S | FileCheck %s --check-prefix=LINKED
; LINKED: define spir_kernel void @first
; LINKED: define spir_kernel void @second

; RUN: llvm-spirv --spirv-ext=+SPV_KHR_linkonce_odr %s -o %t.spv
; RUN: spirv-dis %t.spv | FileCheck %s
; CHECK-DAG: LinkageAttributes "factor" LinkOnceODR
; CHECK-DAG: LinkageAttributes "scale" LinkOnceODR
; CHECK-DAG: LinkageAttributes "instance" LinkOnceODR

target triple = "spir64"

@factor = linkonce_odr addrspace(2) constant i32 2

define weak_odr spir_func void @instance() { ret void }

define linkonce_odr spir_func i32 @scale(i32 %x) {
  %factor = load i32, ptr addrspace(2) @factor
  %y = mul i32 %x, %factor
  ret i32 %y
}

define spir_kernel void @first(ptr addrspace(1) %out) {
  %y = call spir_func i32 @scale(i32 2)
  store i32 %y, ptr addrspace(1) %out
  ret void
}
