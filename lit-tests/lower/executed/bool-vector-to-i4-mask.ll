; A vector comparison is bitcast to a 4-bit mask, as the optimiser does for any and all.

; RUN: llvm-spirv %s -o %t.spv
; RUN: %if opencl %{ %run %t.spv test --hex \
; RUN:   u32:1,9,2,8,6,7,8,9,0,0,0,0,9,0,0,0 \
; RUN:   u32:0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa | FileCheck %s %}

; CHECK: arg1: 0xa 0x0 0xf 0x1 0x0 0x0 0x1 0x0
; CHECK-SAME: {{^}} 0xaaaaaaaa

target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64-unknown-unknown"

define internal spir_func void @row(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %v = load <4 x i32>, ptr addrspace(1) %in, align 4
  %over = icmp ugt <4 x i32> %v, splat (i32 5)
  %mask = bitcast <4 x i1> %over to i4
  %all = icmp eq i4 %mask, -1
  %mask.zext = zext i4 %mask to i32
  store i32 %mask.zext, ptr addrspace(1) %out, align 4
  %all.zext = zext i1 %all to i32
  %out1 = getelementptr i32, ptr addrspace(1) %out, i64 1
  store i32 %all.zext, ptr addrspace(1) %out1, align 4
  ret void
}

define spir_kernel void @test(ptr addrspace(1) %in, ptr addrspace(1) %out) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %src = getelementptr [4 x i32], ptr addrspace(1) %in, i64 %i
  %dst = getelementptr [2 x i32], ptr addrspace(1) %out, i64 %i
  call spir_func void @row(ptr addrspace(1) %src, ptr addrspace(1) %dst)
  %next = add i64 %i, 1
  %more = icmp ult i64 %next, 4
  br i1 %more, label %loop, label %done
done:
  ret void
}
