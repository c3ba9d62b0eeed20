; Samplers have no null and no select in SPIR-V, and what is defined elsewhere too is not exported.
; RUN: llvm-spirv %s -o %t.spv
; RUN: spirv-dis %t.spv | FileCheck %s --implicit-check-not=OpSelect --implicit-check-not='"inlinable" Export'

; CHECK: OpDecorate %shared LinkageAttributes "shared" Import
; CHECK: %[[#SAMPLER:]] = OpTypeSampler
; CHECK: %shared = OpVariable %{{.*}} CrossWorkgroup{{$}}
; CHECK: %[[#NONE:]] = OpUndef %[[#SAMPLER]]
; CHECK: OpConstantComposite %{{.*}} %uint_0 %[[#NONE]]
; CHECK: OpBranchConditional %first %select_true %select_end
; CHECK: %chosen = OpPhi %[[#SAMPLER]] %a %select_true %b %start

target triple = "spir64"

@shared = available_externally addrspace(1) global i32 1

define available_externally spir_func { i32, target("spirv.Sampler") } @inlinable() {
  ret { i32, target("spirv.Sampler") } zeroinitializer
}

define spir_func target("spirv.Sampler") @choose(i1 %first, target("spirv.Sampler") %a, target("spirv.Sampler") %b) {
start:
  %chosen = select i1 %first, target("spirv.Sampler") %a, target("spirv.Sampler") %b
  ret target("spirv.Sampler") %chosen
}
