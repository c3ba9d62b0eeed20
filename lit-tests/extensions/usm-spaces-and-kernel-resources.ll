; Device and host memory, the primary sub-group size and a limit on registers.
; RUN: llvm-spirv %s --spirv-ext=+SPV_INTEL_usm_storage_classes,+SPV_INTEL_subgroup_requirements,+SPV_INTEL_maximum_registers -o %t.spv
; RUN: llvm-spirv -to-text %t.spv -o - | FileCheck %s --check-prefix=SPIRV
; RUN: llvm-spirv -r %t.spv -o - | llvm-dis | FileCheck %s --check-prefix=LLVM
; RUN: llvm-spirv %s -spirv-text -o - | FileCheck %s --check-prefix=PLAIN

target triple = "spir64-unknown-unknown"

; SPIRV-DAG: ExecutionMode [[#]] 6446 0
; SPIRV-DAG: ExecutionMode [[#]] 6461 128
; SPIRV: TypePointer [[#]] 5936
; SPIRV: PtrCastToCrossWorkgroupINTEL

; PLAIN-NOT: INTEL

; LLVM: @place(ptr addrspace(5) %device) {{.*}} !intel_reqd_sub_group_size ![[#PRIMARY:]]
; LLVM: addrspacecast ptr addrspace(5) %device to ptr addrspace(1)
; LLVM-DAG: ![[#PRIMARY]] = !{i32 -1}
; LLVM-DAG: !{ptr @place, i32 6461, i32 128}

define spir_kernel void @place(ptr addrspace(5) %device) !intel_reqd_sub_group_size !{i32 -1} !RegisterAllocMode !{i32 128} {
  %global = addrspacecast ptr addrspace(5) %device to ptr addrspace(1)
  store i32 1, ptr addrspace(1) %global
  ret void
}
