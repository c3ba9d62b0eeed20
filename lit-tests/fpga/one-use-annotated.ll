; An annotation of one use of a pointer does not reach its other uses.
; RUN: llvm-spirv %s --spirv-ext=+SPV_INTEL_fpga_memory_accesses,+SPV_INTEL_fpga_latency_control -o %t.spv
; RUN: llvm-spirv -to-text %t.spv -o - | FileCheck %s --check-prefix=SPIRV
; RUN: llvm-spirv -r %t.spv -o - | llvm-dis | FileCheck %s --check-prefix=LLVM

target triple = "spir64-unknown-unknown"

; SPIRV: Name [[#DATA:]] "data"
; SPIRV-NOT: Decorate [[#DATA]]
; SPIRV: Decorate [[#CACHED:]] BurstCoalesceINTEL
; SPIRV: Decorate [[#CACHED]] CacheSizeINTEL 512
; SPIRV: Decorate [[#TIMED:]] LatencyControlConstraintINTEL 3 1 9
; SPIRV: PtrAccessChain [[#]] [[#CACHED]] [[#DATA]]
; SPIRV: Store [[#CACHED]]
; SPIRV: PtrAccessChain [[#]] [[#TIMED]] [[#DATA]]
; SPIRV: Store [[#TIMED]]
; SPIRV: Store [[#DATA]]

; LLVM: @0 = {{.*}} c"{params:3}{cache-size:512}\00"
; LLVM: @1 = {{.*}} c"{sycl-latency-constraint:3,1,9}\00"
; LLVM: %[[#CACHED:]] = call {{.*}} @llvm.ptr.annotation{{.*}} ptr @0,
; LLVM: store i8 1, ptr addrspace(1) %[[#CACHED]]
; LLVM: %[[#TIMED:]] = call {{.*}} @llvm.ptr.annotation{{.*}} ptr @1,
; LLVM: store i8 2, ptr addrspace(1) %[[#TIMED]]
; LLVM: store i8 3, ptr addrspace(1) %data

@cache = private constant [27 x i8] c"{params:3}{cache-size:512}\00", section "llvm.metadata"
@latency = private constant [15 x i8] c"{6173:\223,1,9\22}\00", section "llvm.metadata"

define spir_kernel void @uses(ptr addrspace(1) %data) {
  %cached = call ptr addrspace(1) @llvm.ptr.annotation(ptr addrspace(1) %data, ptr @cache, ptr null, i32 0, ptr null)
  store i8 1, ptr addrspace(1) %cached
  %timed = call ptr addrspace(1) @llvm.ptr.annotation(ptr addrspace(1) %data, ptr @latency, ptr null, i32 0, ptr null)
  store i8 2, ptr addrspace(1) %timed
  store i8 3, ptr addrspace(1) %data
  ret void
}
