; Signed and unsigned three-way comparisons whose result is narrower than their operands.

; RUN: llvm-spirv %s -o %t.spv
; RUN: %if opencl %{ %run %t.spv test --hex \
; RUN:   u32:1,2,2,2,-1,0x80000000,1,0x7fffffff \
; RUN:   u32:0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa | FileCheck %s %}

; CHECK: arg1: 0xffffffff 0x0 0xffffffff 0x0 0xffffffff 0xffffffff 0x1 0x1
; CHECK-SAME: {{^}} 0xaaaaaaaa

target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64-unknown-unknown"

define internal spir_func void @row(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %a = load <2 x i32>, ptr addrspace(1) %in, align 4
  %in2 = getelementptr i32, ptr addrspace(1) %in, i64 2
  %b = load <2 x i32>, ptr addrspace(1) %in2, align 4
  %signed = call <2 x i8> @llvm.scmp.v2i8.v2i32(<2 x i32> %a, <2 x i32> %b)
  %unsigned = call <2 x i8> @llvm.ucmp.v2i8.v2i32(<2 x i32> %a, <2 x i32> %b)
  %signed.sext = sext <2 x i8> %signed to <2 x i32>
  store <2 x i32> %signed.sext, ptr addrspace(1) %out, align 4
  %unsigned.sext = sext <2 x i8> %unsigned to <2 x i32>
  %out2 = getelementptr i32, ptr addrspace(1) %out, i64 2
  store <2 x i32> %unsigned.sext, ptr addrspace(1) %out2, align 4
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
  %more = icmp ult i64 %next, 2
  br i1 %more, label %loop, label %done
done:
  ret void
}
