; A cache control belongs to the access that asks for it.
; RUN: llvm-spirv %s --spirv-ext=+SPV_INTEL_cache_controls -o %t.spv
; RUN: llvm-spirv -to-text %t.spv -o - | FileCheck %s --check-prefix=SPIRV
; RUN: llvm-spirv -r %t.spv -o - | llvm-dis | FileCheck %s --check-prefix=LLVM

target triple = "spir64-unknown-unknown"

; SPIRV: Decorate [[#STREAMED:]] CacheControlLoadINTEL 1 2
; SPIRV: FunctionParameter [[#]] [[#DATA:]]
; SPIRV: PtrAccessChain [[#]] [[#STREAMED]] [[#DATA]]
; SPIRV: Load [[#]] [[#]] [[#STREAMED]]
; SPIRV: Store [[#DATA]]

; LLVM: getelementptr float, ptr addrspace(1) %data, i32 0, !spirv.Decorations ![[#LIST:]]
; LLVM: ![[#LIST]] = !{![[#CONTROL:]]}
; LLVM: ![[#CONTROL]] = !{i32 6442, i32 1, i32 2}

define spir_kernel void @stream(ptr addrspace(1) %data) {
  %x = load float, ptr addrspace(1) %data, !spirv.DecorationCacheControlINTEL !{!{i32 6442, i32 1, i32 2, i32 0}}
  store float %x, ptr addrspace(1) %data
  ret void
}
