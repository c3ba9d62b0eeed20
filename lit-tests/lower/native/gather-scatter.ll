; Vectors of pointers, and the accesses through them.

; RUN: llvm-spirv --spirv-ext=+SPV_INTEL_masked_gather_scatter %s -o %t.spv
; RUN: llvm-spirv -to-text %t.spv -o - | FileCheck %s --check-prefix=SPIRV
; RUN: llvm-spirv -r %t.spv -o - | llvm-dis | FileCheck %s --check-prefix=LLVM
; RUN: llvm-spirv %s -o %t.plain.spv
; RUN: llvm-spirv -to-text %t.plain.spv -o - | FileCheck %s --check-prefix=PLAIN --implicit-check-not=Extension
; RUN: llvm-spirv --spirv-ext=+all,+SPV_KHR_untyped_pointers %s -o %t.all.spv

; SPIRV: MaskedGatherINTEL [[#]] [[#VALUES:]] [[#]] 4
; SPIRV: MaskedScatterINTEL [[#VALUES]] [[#]] 2
; SPIRV-COUNT-2: PtrAccessChain
; SPIRV-COUNT-2: PtrCastToGeneric
; LLVM: %values = call <2 x i32> @llvm.masked.gather.v2i32.v2p1(<2 x ptr addrspace(1)> align 4 %from, <2 x i1> %mask, <2 x i32> <i32 7, i32 8>)
; LLVM: call void @llvm.masked.scatter.v2i32.v2p1(<2 x i32> %values, <2 x ptr addrspace(1)> align 2 %to, <2 x i1> %mask)
; PLAIN-COUNT-4: FunctionCall

target triple = "spir64-unknown-unknown"

define spir_func void @move(<2 x ptr addrspace(1)> %from, <2 x ptr addrspace(1)> %to, <2 x i1> %mask) {
  %values = call <2 x i32> @llvm.masked.gather(<2 x ptr addrspace(1)> align 4 %from, <2 x i1> %mask, <2 x i32> <i32 7, i32 8>)
  call void @llvm.masked.scatter(<2 x i32> %values, <2 x ptr addrspace(1)> align 2 %to, <2 x i1> %mask)
  ret void
}

define spir_func <2 x i64> @addresses(ptr addrspace(1) %base, <2 x i32> %indices) {
  %global = getelementptr i32, ptr addrspace(1) %base, <2 x i32> %indices
  %generic = addrspacecast <2 x ptr addrspace(1)> %global to <2 x ptr addrspace(4)>
  %numbers = ptrtoint <2 x ptr addrspace(4)> %generic to <2 x i64>
  ret <2 x i64> %numbers
}
