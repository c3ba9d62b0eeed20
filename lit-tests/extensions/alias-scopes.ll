; Alias scopes of accesses and of calls.
; RUN: llvm-spirv %s --spirv-ext=+SPV_INTEL_memory_access_aliasing -o %t.spv
; RUN: llvm-spirv -to-text %t.spv -o - | FileCheck %s --check-prefix=SPIRV
; RUN: llvm-spirv -r %t.spv -o - | llvm-dis | FileCheck %s --check-prefix=LLVM

target triple = "spir64-unknown-unknown"

; SPIRV: AliasDomainDeclINTEL [[#DOMAIN:]]
; SPIRV: AliasScopeDeclINTEL [[#SCOPE:]] [[#DOMAIN]]
; SPIRV: AliasScopeListDeclINTEL [[#LIST:]] [[#SCOPE]]
; SPIRV: DecorateId [[#]] NoAliasINTEL [[#LIST]]
; SPIRV: Load [[#]] [[#]] [[#]] 65538 4 [[#LIST]]
; SPIRV: Store [[#]] [[#]] 131074 4 [[#LIST]]

; LLVM: load i32, {{.*}} !alias.scope ![[#LIST:]]
; LLVM: store i32 {{.*}} !noalias ![[#LIST]]
; LLVM: call spir_func void @copy({{.*}} !noalias ![[#LIST]]
; LLVM: ![[#LIST]] = !{![[#SCOPE:]]}
; LLVM: ![[#SCOPE]] = distinct !{![[#SCOPE]], ![[#DOMAIN:]]}
; LLVM: ![[#DOMAIN]] = distinct !{![[#DOMAIN]]}

define spir_func void @copy(ptr addrspace(1) %from, ptr addrspace(1) %to) {
  %word = load i32, ptr addrspace(1) %from, !alias.scope !0
  store i32 %word, ptr addrspace(1) %to, !noalias !0
  ret void
}

define spir_kernel void @caller(ptr addrspace(1) %from, ptr addrspace(1) %to) {
  call spir_func void @copy(ptr addrspace(1) %from, ptr addrspace(1) %to), !noalias !0
  ret void
}

!0 = !{!1}
!1 = distinct !{!1, !2}
!2 = distinct !{!2}
