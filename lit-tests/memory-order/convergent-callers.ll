; Without `convergent` on a function that reaches a barrier, LLVM gives each side of a branch a call of its own.

; RUN: llvm-spirv %s -o %t.spv
; RUN: llvm-spirv -r %t.spv -o %t.bc
; RUN: llvm-dis %t.bc -o - | FileCheck %s
; RUN: opt -passes=jump-threading -S %t.bc | FileCheck %s --check-prefix=THREADED

target triple = "spir64"

declare spir_func void @_Z7barrierj(i32)
declare spir_func void @imported()

; CHECK: Function Attrs: convergent
; CHECK-NEXT: declare spir_func void @imported(

; CHECK: Function Attrs: convergent
; CHECK-NEXT: define spir_func void @wait(
define spir_func void @wait() {
  call spir_func void @_Z7barrierj(i32 1)
  ret void
}

; CHECK: Function Attrs: convergent
; CHECK-NEXT: define spir_func void @outer(
define spir_func void @outer() {
  call spir_func void @wait()
  ret void
}

; CHECK: Function Attrs: convergent
; CHECK-NEXT: define spir_func void @may_wait(
define spir_func void @may_wait() {
  call spir_func void @imported()
  ret void
}

; CHECK: Function Attrs: nounwind
; CHECK-NEXT: define spir_func void @plain(
define spir_func void @plain() {
  ret void
}

; THREADED-LABEL: define spir_kernel
; THREADED: call {{.*}}@outer(
; THREADED-NOT: call {{.*}}@outer(
; THREADED: {{^}}}
define spir_kernel void @diverge(ptr addrspace(1) %out, i32 %id) {
  %first = icmp eq i32 %id, 0
  br i1 %first, label %before, label %middle
before:
  store i32 1, ptr addrspace(1) %out
  br label %middle
middle:
  call spir_func void @outer()
  br i1 %first, label %after, label %done
after:
  store i32 2, ptr addrspace(1) %out
  br label %done
done:
  ret void
}
