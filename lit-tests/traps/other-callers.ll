; Calls through a pointer learn of a trap too. So do calls of an imported function that must not return, since it
; does return if it traps in its own module.

; RUN: llvm-spirv %s --spirv-ext=+SPV_INTEL_function_pointers -o %t.spv
; RUN: llvm-spirv -r %t.spv -o - | llvm-dis | FileCheck %s --implicit-check-not=unreachable
; RUN: sed '/^; IMPORT/,$d' %s | llvm-spirv - --spirv-ext=+SPV_INTEL_function_pointers -o %t.run.spv
; RUN: %if opencl %{ %run %t.run.spv indirect --spirv-only --items 4 i32[4] | FileCheck %s --check-prefix=RESULT %}

; RESULT: arg0: 10 11 12 0

target triple = "spir64-unknown-unknown"

declare spir_func i64 @_Z13get_global_idj(i32)

define internal spir_func i32 @below_two(i32 %value) {
  %fine = icmp ult i32 %value, 2
  br i1 %fine, label %good, label %bad
bad:
  call void @llvm.trap()
  unreachable
good:
  ret i32 %value
}

define internal spir_func i32 @any(i32 %value) {
  ret i32 %value
}

define spir_kernel void @indirect(ptr addrspace(1) %out) {
  %id = call spir_func i64 @_Z13get_global_idj(i32 0)
  %index = trunc i64 %id to i32
  %odd = trunc i64 %id to i1
  %callee = select i1 %odd, ptr @below_two, ptr @any
  %value = call spir_func i32 %callee(i32 %index)
  %sum = add i32 %value, 10
  %at = getelementptr i32, ptr addrspace(1) %out, i64 %id
  store i32 %sum, ptr addrspace(1) %at
  ret void
}

; IMPORT
declare spir_func void @panic() noreturn

; CHECK-LABEL: define spir_kernel void @imported
; CHECK: call spir_func void @panic()
; CHECK-NEXT: br label %stop
define spir_kernel void @imported(i32 %value) {
  %fine = icmp ult i32 %value, 2
  br i1 %fine, label %good, label %bad
bad:
  call spir_func void @panic()
  unreachable
good:
  ret void
}
