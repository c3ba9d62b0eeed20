; A host passes booleans as bytes, and what is byref by value. Calls within the module are as before.

; RUN: llvm-spirv %s -o %t.spv
; RUN: llvm-spirv -r %t.spv -o - | llvm-dis | FileCheck %s
; RUN: %if opencl %{ %run %t.spv flags i32[1] u8=1 u8=4 | FileCheck %s --check-prefix=FLAGS %}
; RUN: %if opencl %{ %run %t.spv pairs i32[1] u64=0x300000002 u64=0x500000004 | FileCheck %s --check-prefix=PAIRS %}
; RUN: %if opencl %{ %run %t.spv caller i32[1] | FileCheck %s --check-prefix=CALLER %}

; CHECK-DAG: define spir_kernel void @flags(ptr addrspace(1) %out, i8 zeroext %flag, i8 %lanes)
; CHECK-DAG: define spir_kernel void @pairs(ptr addrspace(1) %out, ptr byval(%pair) align 4 %own, ptr byval(%pair) align 4 %constant)
; FLAGS: arg0: 31
; PAIRS: arg0: 35
; CALLER: arg0: 41

target triple = "spir64-unknown-unknown"

%pair = type { i32, i32 }

define spir_kernel void @flags(ptr addrspace(1) %out, i1 zeroext %flag, <4 x i1> %lanes) {
  %tens = select i1 %flag, i32 30, i32 40
  %third = extractelement <4 x i1> %lanes, i32 2
  %ones = zext i1 %third to i32
  %sum = add i32 %tens, %ones
  store i32 %sum, ptr addrspace(1) %out
  ret void
}

define spir_kernel void @caller(ptr addrspace(1) %out) {
  call spir_func void @flags(ptr addrspace(1) %out, i1 zeroext false, <4 x i1> splat (i1 true))
  ret void
}

define internal spir_func i32 @second(ptr addrspace(2) %pair) {
  %at = getelementptr %pair, ptr addrspace(2) %pair, i64 0, i32 1
  %value = load i32, ptr addrspace(2) %at
  ret i32 %value
}

define spir_kernel void @pairs(ptr addrspace(1) %out, ptr byref(%pair) align 4 %own, ptr addrspace(2) byref(%pair) align 4 %constant) {
  %at = getelementptr i8, ptr %own, i64 4
  %first = load i32, ptr %at
  %tens = mul i32 %first, 10
  %ones = call spir_func i32 @second(ptr addrspace(2) %constant)
  %sum = add i32 %tens, %ones
  store i32 %sum, ptr addrspace(1) %out
  ret void
}
