; Another module can use a function, a kernel or a variable by the name of its alias.

; RUN: llvm-spirv %s -o %t.spv
; RUN: llvm-spirv -r %t.spv -o - | llvm-dis | FileCheck %s
; RUN: sed 's/= internal addr/= addr/' %s | expect-status 1 llvm-spirv -o %t.spv | FileCheck %s --check-prefix=TWO-NAMES

; CHECK: @public = addrspace(1) global i32 7
; CHECK: define spir_func i32 @other_name(i32 %[[#X:]])
; CHECK-NEXT: call spir_func i32 @name(i32 %[[#X]])
; CHECK: define spir_kernel void @other_kernel() {{.*}}!reqd_work_group_size
; TWO-NAMES: the alias @public cannot be exported

target triple = "spir64-unknown-unknown"

@hidden = internal addrspace(1) global i32 7
@public = alias i32, ptr addrspace(1) @hidden
@other_name = alias i32 (i32), ptr @name
@other_kernel = alias void (), ptr @k

define spir_func i32 @name(i32 %x) {
  ret i32 %x
}

define spir_kernel void @k() !reqd_work_group_size !{i32 2, i32 1, i32 1} {
  ret void
}
