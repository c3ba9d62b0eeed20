; An extension's hook turns alias scopes into operands of the access.
; RUN: llvm-spirv-rs %s --spirv-ext=+SPV_INTEL_memory_access_aliasing --print-after=lower-extensions | FileCheck %s

; CHECK: %x = load i32, ptr %p{{.*}} access(0x10000 {{.*}}OpAliasScopeListDeclINTEL

define spir_func i32 @f(ptr %p) {
  %x = load i32, ptr %p, !alias.scope !0
  ret i32 %x
}

!0 = !{!1}
!1 = distinct !{!1, !2}
!2 = distinct !{!2}
