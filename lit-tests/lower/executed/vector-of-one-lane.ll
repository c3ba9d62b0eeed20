; One-lane vectors in loads, arithmetic, selects, shuffles and bitcasts.

; RUN: llvm-spirv %s -o %t.spv
; RUN: %if opencl %{ %run %t.spv test --hex \
; RUN:   u32:7,0x3fc00000,-9,0xc0800000 \
; RUN:   u32:0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa | FileCheck %s %}

; CHECK: arg1: 0x7 0x7 0x3 0x40400000 0xfffffff8 0xfffffff7 0xfffffff8 0xc1000000
; CHECK-SAME: {{^}} 0xaaaaaaaa

target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64-unknown-unknown"

define internal spir_func void @row(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %a = load <1 x i32>, ptr addrspace(1) %in, align 4
  %in1 = getelementptr i32, ptr addrspace(1) %in, i64 1
  %b = load <1 x float>, ptr addrspace(1) %in1, align 4
  %negative = icmp slt <1 x i32> %a, zeroinitializer
  %twice = fadd <1 x float> %b, %b
  %whole = fptosi <1 x float> %twice to <1 x i32>
  %picked = select <1 x i1> %negative, <1 x i32> %whole, <1 x i32> %a
  %pair = shufflevector <1 x i32> %whole, <1 x i32> %a, <2 x i32> <i32 1, i32 0>
  %bits = bitcast <1 x float> %twice to i32
  store <1 x i32> %picked, ptr addrspace(1) %out, align 4
  %out1 = getelementptr i32, ptr addrspace(1) %out, i64 1
  store <2 x i32> %pair, ptr addrspace(1) %out1, align 4
  %out3 = getelementptr i32, ptr addrspace(1) %out, i64 3
  store i32 %bits, ptr addrspace(1) %out3, align 4
  ret void
}

define spir_kernel void @test(ptr addrspace(1) %in, ptr addrspace(1) %out) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %src = getelementptr [2 x i32], ptr addrspace(1) %in, i64 %i
  %dst = getelementptr [4 x i32], ptr addrspace(1) %out, i64 %i
  call spir_func void @row(ptr addrspace(1) %src, ptr addrspace(1) %dst)
  %next = add i64 %i, 1
  %more = icmp ult i64 %next, 2
  br i1 %more, label %loop, label %done
done:
  ret void
}
