; Reductions over a boolean vector must use logical instructions.

; RUN: llvm-spirv %s -o %t.spv
; RUN: %if opencl %{ %run %t.spv test --hex \
; RUN:   u32:0,0,0,0,0,3,0,0,1,2,0,0,1,2,3,4 \
; RUN:   u32:0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa | FileCheck %s %}

; CHECK: arg1: 0x0 0x0 0x0 0x0 0x1 0x0 0x1 0x1
; CHECK-SAME: {{^}} 0x1 0x0 0x0 0x0 0x1 0x1 0x0 0x0
; CHECK-SAME: {{^}} 0xaaaaaaaa

target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64-unknown-unknown"

define internal spir_func void @row(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %v = load <4 x i32>, ptr addrspace(1) %in, align 4
  %set = icmp ne <4 x i32> %v, zeroinitializer
  %any = call i1 @llvm.vector.reduce.or.v4i1(<4 x i1> %set)
  %all = call i1 @llvm.vector.reduce.and.v4i1(<4 x i1> %set)
  %odd = call i1 @llvm.vector.reduce.xor.v4i1(<4 x i1> %set)
  %sum = call i1 @llvm.vector.reduce.add.v4i1(<4 x i1> %set)
  %any.zext = zext i1 %any to i32
  store i32 %any.zext, ptr addrspace(1) %out, align 4
  %all.zext = zext i1 %all to i32
  %out1 = getelementptr i32, ptr addrspace(1) %out, i64 1
  store i32 %all.zext, ptr addrspace(1) %out1, align 4
  %odd.zext = zext i1 %odd to i32
  %out2 = getelementptr i32, ptr addrspace(1) %out, i64 2
  store i32 %odd.zext, ptr addrspace(1) %out2, align 4
  %sum.zext = zext i1 %sum to i32
  %out3 = getelementptr i32, ptr addrspace(1) %out, i64 3
  store i32 %sum.zext, ptr addrspace(1) %out3, align 4
  ret void
}

define spir_kernel void @test(ptr addrspace(1) %in, ptr addrspace(1) %out) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %src = getelementptr [4 x i32], ptr addrspace(1) %in, i64 %i
  %dst = getelementptr [4 x i32], ptr addrspace(1) %out, i64 %i
  call spir_func void @row(ptr addrspace(1) %src, ptr addrspace(1) %dst)
  %next = add i64 %i, 1
  %more = icmp ult i64 %next, 4
  br i1 %more, label %loop, label %done
done:
  ret void
}
