; A device may read three lanes as four, which only the alignment can make safe at the end of a buffer.
; RUN: llvm-spirv %s -o %t.spv
; RUN: llvm-spirv -r -S %t.spv -o - | FileCheck %s

; CHECK-LABEL: @packed
; CHECK-NOT: load <
; CHECK-COUNT-6: load i32
; CHECK-NOT: load
define <6 x i32> @packed(ptr addrspace(1) %from) {
  %lanes = load <6 x i32>, ptr addrspace(1) %from, align 16
  ret <6 x i32> %lanes
}

; CHECK-LABEL: @aligned
; CHECK: load <3 x i64>
define <6 x i32> @aligned(ptr addrspace(1) %from) {
  %lanes = load <6 x i32>, ptr addrspace(1) %from, align 32
  ret <6 x i32> %lanes
}
