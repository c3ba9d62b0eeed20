; llvm.frexp in a later block needs its temporary declared in the first one.

; RUN: llvm-spirv %s -o %t.spv
; RUN: %if opencl %{ %run %t.spv test --hex \
; RUN:   u32:0x42400000,0xbe200000,0 \
; RUN:   u32:0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa,0xaaaaaaaa | FileCheck %s %}

; CHECK: arg1: 0x3f400000 0x6 0xbf200000 0xfffffffe 0xaaaaaaaa 0xaaaaaaaa 0xaaaaaaaa

target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64-unknown-unknown"

define internal spir_func void @row(ptr addrspace(1) %in, ptr addrspace(1) %out) {
entry:
  %x = load float, ptr addrspace(1) %in, align 4
  %skip = fcmp oeq float %x, 0.0
  br i1 %skip, label %done, label %split
split:
  %pair = call { float, i32 } @llvm.frexp.f32.i32(float %x)
  %fraction = extractvalue { float, i32 } %pair, 0
  %exponent = extractvalue { float, i32 } %pair, 1
  store float %fraction, ptr addrspace(1) %out, align 4
  %out1 = getelementptr i32, ptr addrspace(1) %out, i64 1
  store i32 %exponent, ptr addrspace(1) %out1, align 4
  br label %done
done:
  ret void
}

define spir_kernel void @test(ptr addrspace(1) %in, ptr addrspace(1) %out) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %src = getelementptr [1 x i32], ptr addrspace(1) %in, i64 %i
  %dst = getelementptr [2 x i32], ptr addrspace(1) %out, i64 %i
  call spir_func void @row(ptr addrspace(1) %src, ptr addrspace(1) %dst)
  %next = add i64 %i, 1
  %more = icmp ult i64 %next, 3
  br i1 %more, label %loop, label %done
done:
  ret void
}
