; Checked signed addition on bytes.

; RUN: llvm-spirv %s -o %t.spv
; RUN: %if opencl %{ %run %t.spv test --hex \
; RUN:   u32:100,27,100,28,-128,-128,-100,-28,-1,1 \
; RUN:   u32:0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa | FileCheck %s %}

; CHECK: arg1: 0x7f 0x0 0xffffff80 0x1 0x0 0x1 0xffffff80 0x0
; CHECK-SAME: {{^}} 0x0 0x0 0xaaaaaaaa

target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64-unknown-unknown"

define internal spir_func void @row(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %a = load i8, ptr addrspace(1) %in, align 4
  %in1 = getelementptr i32, ptr addrspace(1) %in, i64 1
  %b = load i8, ptr addrspace(1) %in1, align 4
  %pair = call { i8, i1 } @llvm.sadd.with.overflow.i8(i8 %a, i8 %b)
  %value = extractvalue { i8, i1 } %pair, 0
  %overflow = extractvalue { i8, i1 } %pair, 1
  %value.sext = sext i8 %value to i32
  store i32 %value.sext, ptr addrspace(1) %out, align 4
  %overflow.zext = zext i1 %overflow to i32
  %out1 = getelementptr i32, ptr addrspace(1) %out, i64 1
  store i32 %overflow.zext, ptr addrspace(1) %out1, align 4
  ret void
}

define spir_kernel void @test(ptr addrspace(1) %in, ptr addrspace(1) %out) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %src = getelementptr [2 x i32], ptr addrspace(1) %in, i64 %i
  %dst = getelementptr [2 x i32], ptr addrspace(1) %out, i64 %i
  call spir_func void @row(ptr addrspace(1) %src, ptr addrspace(1) %dst)
  %next = add i64 %i, 1
  %more = icmp ult i64 %next, 5
  br i1 %more, label %loop, label %done
done:
  ret void
}
