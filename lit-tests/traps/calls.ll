; A trap ends the work-item: earlier stores stay, later ones never happen, and callers do not go on.

; RUN: llvm-spirv %s -o %t.spv 2>&1 | count 0
; RUN: llvm-spirv -r %t.spv -o - | llvm-dis | FileCheck %s --check-prefix=LLVM
; RUN: %if opencl %{ %run %t.spv guarded --items 4 i32[4] i32=2 | FileCheck %s --check-prefix=GUARDED %}
; RUN: %if opencl %{ %run %t.spv nested --items 5 i32[5] | FileCheck %s --check-prefix=NESTED %}
; RUN: %if opencl %{ %run %t.spv outer --items 4 i32[4] | FileCheck %s --check-prefix=OUTER %}

; GUARDED: arg0: 7 7 1 1
; Work-item 1 stops in the second round, 2 in the first by way of the alias, and 3 and 4 at the other two intrinsics.
; NESTED: arg0: 103 2 1 3 3
; OUTER: arg0: 17 1 1 1

; LLVM-DAG: define spir_func i32 @exported(i32 %value, i32 %bad)
; LLVM-DAG: define internal spir_func i32 @exported.body(i32 %value, i32 %bad, ptr %trapped)
; LLVM-DAG: define internal spir_func void @panic(ptr %trapped)
; LLVM-DAG: define internal spir_func i32 @harmless(i32 %value)

target triple = "spir64-unknown-unknown"

@other_name = internal alias i32 (i32, i32), ptr @exported

declare spir_func i64 @_Z13get_global_idj(i32)

define spir_kernel void @guarded(ptr addrspace(1) %out, i32 %length) {
  %id = call spir_func i64 @_Z13get_global_idj(i32 0)
  %index = trunc i64 %id to i32
  %at = getelementptr i32, ptr addrspace(1) %out, i64 %id
  store i32 1, ptr addrspace(1) %at
  %inside = icmp ult i32 %index, %length
  br i1 %inside, label %write, label %fail
fail:
  call void @llvm.trap()
  unreachable
write:
  store i32 7, ptr addrspace(1) %at
  ret void
}

define spir_kernel void @outer(ptr addrspace(1) %out) {
  call spir_func void @guarded(ptr addrspace(1) %out, i32 1)
  %id = call spir_func i64 @_Z13get_global_idj(i32 0)
  %at = getelementptr i32, ptr addrspace(1) %out, i64 %id
  %old = load i32, ptr addrspace(1) %at
  %new = add i32 %old, 10
  store i32 %new, ptr addrspace(1) %at
  ret void
}

define internal spir_func void @panic() noreturn noinline {
  call void @llvm.trap()
  unreachable
}

define internal spir_func i32 @harmless(i32 %value) {
  ret i32 %value
}

define spir_func noundef i32 @exported(i32 returned %value, i32 %bad) noinline memory(inaccessiblemem: write) {
  %is_bad = icmp eq i32 %value, %bad
  br i1 %is_bad, label %fail, label %fine
fail:
  tail call spir_func void @panic() noreturn
  unreachable
fine:
  %same = call spir_func i32 @harmless(i32 %value)
  ret i32 %same
}

define internal spir_func i32 @middle(i32 %index, i32 %round) {
  %sum = add i32 %index, %round
  %product = mul i32 %index, %round
  %checked = tail call spir_func i32 @other_name(i32 %product, i32 2)
  ret i32 %checked
}

define spir_kernel void @nested(ptr addrspace(1) %out) {
entry:
  %id = call spir_func i64 @_Z13get_global_idj(i32 0)
  %index = trunc i64 %id to i32
  %at = getelementptr i32, ptr addrspace(1) %out, i64 %id
  br label %loop
loop:
  %round = phi i32 [ 1, %entry ], [ %next, %loop ]
  store i32 %round, ptr addrspace(1) %at
  %unused = call spir_func i32 @middle(i32 %index, i32 %round)
  %next = add i32 %round, 1
  %more = icmp ult i32 %round, 3
  br i1 %more, label %loop, label %after
after:
  switch i32 %index, label %done [ i32 3, label %debug
                                   i32 4, label %sanitise ]
debug:
  call void @llvm.debugtrap()
  br label %done
sanitise:
  call void @llvm.ubsantrap(i8 3)
  br label %done
done:
  %last = phi i32 [ 103, %after ], [ 104, %debug ], [ 105, %sanitise ]
  store i32 %last, ptr addrspace(1) %at
  ret void
}
