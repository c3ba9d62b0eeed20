; Checked signed 64-bit multiplication at the edges of the range.

; RUN: llvm-spirv %s -o %t.spv
; RUN: %if opencl %{ %run %t.spv test --hex \
; RUN:   u32:6,0,-7,-1,0,0x80000000,-1,-1,0,1,0x80000000,0,0,-1,0x80000000,0,0,0,0,0x80000000 \
; RUN:   u32:0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa | FileCheck %s %}

; CHECK: arg1: 0xffffffd6 0xffffffff 0x0 0x0 0x80000000 0x1 0x0 0x80000000
; CHECK-SAME: {{^}} 0x1 0x0 0x80000000 0x0 0x0 0x0 0x0 0xaaaaaaaa

target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64-unknown-unknown"

define internal spir_func void @row(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %a = load i64, ptr addrspace(1) %in, align 4
  %in2 = getelementptr i32, ptr addrspace(1) %in, i64 2
  %b = load i64, ptr addrspace(1) %in2, align 4
  %pair = call { i64, i1 } @llvm.smul.with.overflow.i64(i64 %a, i64 %b)
  %value = extractvalue { i64, i1 } %pair, 0
  %overflow = extractvalue { i64, i1 } %pair, 1
  store i64 %value, ptr addrspace(1) %out, align 4
  %overflow.zext = zext i1 %overflow to i32
  %out2 = getelementptr i32, ptr addrspace(1) %out, i64 2
  store i32 %overflow.zext, ptr addrspace(1) %out2, align 4
  ret void
}

define spir_kernel void @test(ptr addrspace(1) %in, ptr addrspace(1) %out) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %src = getelementptr [4 x i32], ptr addrspace(1) %in, i64 %i
  %dst = getelementptr [3 x i32], ptr addrspace(1) %out, i64 %i
  call spir_func void @row(ptr addrspace(1) %src, ptr addrspace(1) %dst)
  %next = add i64 %i, 1
  %more = icmp ult i64 %next, 5
  br i1 %more, label %loop, label %done
done:
  ret void
}
