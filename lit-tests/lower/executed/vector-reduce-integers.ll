; Integer reductions over four bytes and over three words.

; RUN: llvm-spirv %s -o %t.spv
; RUN: %if opencl %{ %run %t.spv test --hex \
; RUN:   u32:0x80402001,5,-7,9,0xff00f00f,0x7fffffff,1,0x80000000 \
; RUN:   u32:0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa | FileCheck %s %}

; CHECK: arg1: 0xe1 0xe1 0xfffffec5 0xfffffff9 0xfffffff9 0xfffffff5 0xff 0xfe
; CHECK-SAME: {{^}} 0x80000000 0x80000000 0x80000000 0xfffffffe 0xaaaaaaaa

target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64-unknown-unknown"

define internal spir_func void @row(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %bytes = load <4 x i8>, ptr addrspace(1) %in, align 4
  %in1 = getelementptr i32, ptr addrspace(1) %in, i64 1
  %v = load <3 x i32>, ptr addrspace(1) %in1, align 4
  %or = call i8 @llvm.vector.reduce.or.v4i8(<4 x i8> %bytes)
  %add = call i8 @llvm.vector.reduce.add.v4i8(<4 x i8> %bytes)
  %mul = call i32 @llvm.vector.reduce.mul.v3i32(<3 x i32> %v)
  %smin = call i32 @llvm.vector.reduce.smin.v3i32(<3 x i32> %v)
  %umax = call i32 @llvm.vector.reduce.umax.v3i32(<3 x i32> %v)
  %xor = call i32 @llvm.vector.reduce.xor.v3i32(<3 x i32> %v)
  %or.zext = zext i8 %or to i32
  store i32 %or.zext, ptr addrspace(1) %out, align 4
  %add.zext = zext i8 %add to i32
  %out1 = getelementptr i32, ptr addrspace(1) %out, i64 1
  store i32 %add.zext, ptr addrspace(1) %out1, align 4
  %out2 = getelementptr i32, ptr addrspace(1) %out, i64 2
  store i32 %mul, ptr addrspace(1) %out2, align 4
  %out3 = getelementptr i32, ptr addrspace(1) %out, i64 3
  store i32 %smin, ptr addrspace(1) %out3, align 4
  %out4 = getelementptr i32, ptr addrspace(1) %out, i64 4
  store i32 %umax, ptr addrspace(1) %out4, align 4
  %out5 = getelementptr i32, ptr addrspace(1) %out, i64 5
  store i32 %xor, ptr addrspace(1) %out5, align 4
  ret void
}

define spir_kernel void @test(ptr addrspace(1) %in, ptr addrspace(1) %out) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %src = getelementptr [4 x i32], ptr addrspace(1) %in, i64 %i
  %dst = getelementptr [6 x i32], ptr addrspace(1) %out, i64 %i
  call spir_func void @row(ptr addrspace(1) %src, ptr addrspace(1) %dst)
  %next = add i64 %i, 1
  %more = icmp ult i64 %next, 2
  br i1 %more, label %loop, label %done
done:
  ret void
}
