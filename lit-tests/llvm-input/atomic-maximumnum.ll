; LLVM 23's atomic `fmaximumnum` and `fminimumnum` order the two zeros and pass over a NaN, with any extensions.
; REQUIRES: clang23
; RUN: %clang23 --target=spir64 -Xclang -disable-llvm-passes -emit-llvm -c %s -o %t.bc
; RUN: llvm-spirv-rs %t.bc --spirv-ext=+SPV_EXT_shader_atomic_float_min_max -o %t.spv --validate
; RUN: %if opencl %{ %run %t.spv test --hex u32:0x80000000,0,0x80000000,0,0x7fc00000 | FileCheck %s %}
; RUN: llvm-spirv-rs %t.bc --emit=llvm -o - | %clang23 --target=spir64 -x ir -Xclang -disable-llvm-passes -emit-llvm -S - -o - \
; RUN:   | FileCheck %s --check-prefix=KEPT
; RUN: expect-status 1 llvm-spirv-rs %t.bc --emit=llvm --llvm-version=22 -o - | FileCheck %s --check-prefix=OLDER

; CHECK: arg0: 0x0 0x0 0x80000000 0x80000000 0x3f800000
; KEPT-COUNT-2: atomicrmw fmaximumnum
; KEPT-COUNT-2: atomicrmw fminimumnum
; OLDER: needs LLVM 23

target triple = "spir64"

define spir_kernel void @test(ptr addrspace(1) %first) {
  %second = getelementptr float, ptr addrspace(1) %first, i64 1
  %third = getelementptr float, ptr addrspace(1) %first, i64 2
  %fourth = getelementptr float, ptr addrspace(1) %first, i64 3
  %fifth = getelementptr float, ptr addrspace(1) %first, i64 4
  atomicrmw fmaximumnum ptr addrspace(1) %first, float 0.0 syncscope("device") monotonic
  atomicrmw fmaximumnum ptr addrspace(1) %second, float -0.0 syncscope("device") monotonic
  atomicrmw fminimumnum ptr addrspace(1) %third, float 0.0 syncscope("device") monotonic
  atomicrmw fminimumnum ptr addrspace(1) %fourth, float -0.0 syncscope("device") monotonic
  atomicrmw fmaximumnum ptr addrspace(1) %fifth, float 1.0 syncscope("device") monotonic
  ret void
}
