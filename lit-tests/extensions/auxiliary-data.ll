; SPV_KHR_non_semantic_info carries the attributes and the metadata that SPIR-V has no form for.

; RUN: llvm-spirv %s --spirv-preserve-auxdata --spirv-max-version=1.5 --spirv-ext=+SPV_KHR_non_semantic_info -o %t.spv 2> %t.err
; RUN: FileCheck %s --check-prefix=WARNING < %t.err
; RUN: llvm-spirv -r --spirv-preserve-auxdata %t.spv -o - | llvm-dis | FileCheck %s
; RUN: llvm-spirv -r -S %t.spv -o - | not grep colour

; WARNING: !nested is not preserved

target triple = "spir64"

; CHECK: @counter = addrspace(1) global i32 0, {{.*}}!colour ![[#RED:]] #[[#VARIABLE:]]
@counter = addrspace(1) global i32 0, !colour !0 "colour"="red"

; CHECK: define spir_func void @paint() #[[#FUNCTION:]] !colour ![[#RED]]
define spir_func void @paint() cold "colour"="green" !colour !0 !nested !1 {
  ret void
}

; CHECK-DAG: attributes #[[#VARIABLE]] = { "colour"="red" }
; CHECK-DAG: attributes #[[#FUNCTION]] = { cold nounwind "colour"="green" }
; CHECK: ![[#RED]] = !{!"red", i64 255}
!0 = !{!"red", i64 255}
!1 = !{!0}
