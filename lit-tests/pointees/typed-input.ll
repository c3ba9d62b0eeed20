; The pointees of typed input are kept though nothing uses them, from text and from bitcode.
; RUN: llvm-spirv %s -o %t.spv
; RUN: llvm-spirv -r %t.spv -o - | llvm-dis-14 | FileCheck %s
; RUN: llvm-as-14 %s -o %t.bc
; RUN: llvm-spirv %t.bc -o %t.spv
; RUN: llvm-spirv -r %t.spv -o - | llvm-dis-14 | FileCheck %s

target triple = "spir64-unknown-unknown"

; CHECK-DAG: %Even = type { half addrspace(1)*, %Odd addrspace(1)* }
; CHECK-DAG: %Odd = type { [2 x %Even addrspace(1)*] }
%Even = type { half addrspace(1)*, %Odd addrspace(1)* }
%Odd = type { [2 x %Even addrspace(1)*] }

; CHECK: @chain(%Even addrspace(1)* %head, <4 x float> addrspace(3)* %scratch)
define spir_kernel void @chain(%Even addrspace(1)* %head, <4 x float> addrspace(3)* %scratch) {
  ret void
}
