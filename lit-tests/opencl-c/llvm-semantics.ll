; What C would get wrong unless it is told: aliasing, vectors of three, phis that swap, irreducible flow, and names.
; RUN: llvm-spirv-rs --emit=opencl-c %s -o %t.cl
; RUN: FileCheck %s < %t.cl
; RUN: clang-22 -cl-std=CL3.0 --target=spir64 -fsyntax-only %t.cl
; RUN: %if opencl %{ %run %t.cl semantics i32:0,9,9,9,9,0,0 i32=3 | FileCheck %s --check-prefix=RESULT %}

; CHECK-NOT: generic
; CHECK-NOT: double
; CHECK: typedef float __attribute__((may_alias)) mem_float;
; CHECK: static uint sin_(global {{.*}} *global_, global {{.*}} *a_b_c) {
; CHECK: __attribute__((reqd_work_group_size(1, 1, 1)))
; CHECK-NEXT: kernel void semantics(
; RESULT: arg0: 1065353216 1 2 3 9 1065353216 21

target triple = "spir64"

define internal spir_func i32 @sin(ptr addrspace(1) %global, ptr addrspace(1) %"a b\0A*/c") {
  store i32 5, ptr addrspace(1) %global
  store float 1.0, ptr addrspace(1) %"a b\0A*/c"
  %int = load i32, ptr addrspace(1) %global
  ret i32 %int
}

define spir_kernel void @semantics(ptr addrspace(1) %out, i32 %n) !reqd_work_group_size !0 {
entry:
  %zero = sub i32 %n, 3
  %same = getelementptr i32, ptr addrspace(1) %out, i32 %zero
  %punned = call spir_func i32 @sin(ptr addrspace(1) %out, ptr addrspace(1) %same)
  %triple = getelementptr i32, ptr addrspace(1) %out, i32 1
  store <3 x i32> <i32 1, i32 2, i32 3>, ptr addrspace(1) %triple, align 4
  %fifth = getelementptr i32, ptr addrspace(1) %out, i32 5
  store i32 %punned, ptr addrspace(1) %fifth
  %odd = trunc i32 %n to i1
  br i1 %odd, label %swap, label %side

side:
  %start = phi i32 [ 0, %entry ], [ %next, %done ]
  br label %swap

swap:
  %a = phi i32 [ 1, %entry ], [ 1, %side ], [ %b, %swap ]
  %b = phi i32 [ 2, %entry ], [ 2, %side ], [ %a, %swap ]
  %i = phi i32 [ 0, %entry ], [ %start, %side ], [ %next, %swap ]
  %next = add i32 %i, 1
  %more = icmp slt i32 %i, %n
  br i1 %more, label %swap, label %done

done:
  %tens = mul i32 %a, 10
  %both = add i32 %tens, %b
  %last = getelementptr i32, ptr addrspace(1) %out, i32 6
  store i32 %both, ptr addrspace(1) %last
  %never = icmp eq i32 %both, 0
  br i1 %never, label %side, label %exit

exit:
  ret void
}

!0 = !{i32 1, i32 1, i32 1}
