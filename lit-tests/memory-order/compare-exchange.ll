; C11 writes *expected only when the exchange fails. Where that is the object itself, a write would undo the exchange.

; RUN: llvm-spirv %s -o %t.spv
; RUN: spirv-dis %t.spv | FileCheck %s
; RUN: %if opencl %{ %run %t.spv exchange i32:4 i32:5 i32:6 'i32[2]' | FileCheck %s --check-prefix=RESULT %}

; CHECK: OpAtomicCompareExchange
; CHECK-NOT: OpStore
; CHECK: OpBranchConditional

; RESULT: arg0: 9
; RESULT: arg1: 5
; RESULT: arg2: 5
; RESULT: arg3: 1 0

target triple = "spir64"

declare spir_func i1 @_Z30atomic_compare_exchange_strongPU3AS1VU7_AtomiciPU3AS1ii(ptr addrspace(1), ptr addrspace(1), i32)

define spir_kernel void @exchange(ptr addrspace(1) %same, ptr addrspace(1) %object, ptr addrspace(1) %expected, ptr addrspace(1) %out) {
  %succeeds = call spir_func i1 @_Z30atomic_compare_exchange_strongPU3AS1VU7_AtomiciPU3AS1ii(ptr addrspace(1) %same, ptr addrspace(1) %same, i32 9)
  %fails = call spir_func i1 @_Z30atomic_compare_exchange_strongPU3AS1VU7_AtomiciPU3AS1ii(ptr addrspace(1) %object, ptr addrspace(1) %expected, i32 9)
  %first = insertelement <2 x i1> poison, i1 %succeeds, i32 0
  %both = insertelement <2 x i1> %first, i1 %fails, i32 1
  %words = zext <2 x i1> %both to <2 x i32>
  store <2 x i32> %words, ptr addrspace(1) %out, align 4
  ret void
}
