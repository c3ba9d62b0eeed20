; Where a core instruction does not take an extension's type, the module is still valid.

; RUN: llvm-spirv --spirv-ext=+SPV_INTEL_usm_storage_classes,+SPV_EXT_long_vector,+SPV_INTEL_predicated_io %s -o %t.spv
; RUN: spirv-val %t.spv
; RUN: spirv-dis %t.spv | FileCheck %s

target triple = "spir64"

; CHECK: [[GLOBAL:%.*]] = OpPtrCastToCrossWorkgroup
; CHECK: %generic = OpPtrCastToGeneric %{{.*}} [[GLOBAL]]
; CHECK: [[BACK:%.*]] = OpGenericCastToPtr
; CHECK: %host = OpCrossWorkgroupCastToPtr{{.*}} [[BACK]]
define spir_func ptr addrspace(6) @casts(ptr addrspace(5) %device) {
  %generic = addrspacecast ptr addrspace(5) %device to ptr addrspace(4)
  %host = addrspacecast ptr addrspace(4) %generic to ptr addrspace(6)
  ret ptr addrspace(6) %host
}

; CHECK-COUNT-5: OpExtInst %float %{{.*}} sqrt
define spir_func <5 x float> @roots(<5 x float> %x) {
  %roots = call <5 x float> @llvm.sqrt.v5f32(<5 x float> %x)
  ret <5 x float> %roots
}

; CHECK: OpPredicatedLoadINTEL %uint %p %wanted %uint_7 Nontemporal{{$}}
define spir_func i32 @predicated(ptr addrspace(1) %p, i1 %wanted) {
  %loaded = call spir_func i32 @__spirv_PredicatedLoadINTEL(ptr addrspace(1) %p, i1 %wanted, i32 7, i32 4)
  ret i32 %loaded
}

declare spir_func i32 @__spirv_PredicatedLoadINTEL(ptr addrspace(1), i1, i32, i32)
