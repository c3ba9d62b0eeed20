; What icpx hands over: triples that name a device, accuracies without their extension, and casts of `void *`.

; RUN: llvm-spirv %s -o %t.spv
; RUN: spirv-dis %t.spv | FileCheck %s --implicit-check-not=FPMaxError
; RUN: %if opencl %{ %run %t.spv ratio f32:18,2 --spirv-only | FileCheck %s --check-prefix=RESULT %}
; RUN: sed s/64_gen-/64_x86_64-/ %s | llvm-spirv-rs | cmp - %t.spv
; RUN: sed s/64_gen-/_x86_64-/ %s | llvm-spirv-rs | spirv-dis - | FileCheck %s --check-prefix=NARROW

; RUN: sed 's/"2.5"/"2.0"/' %s | expect-status 18 llvm-spirv-rs | FileCheck %s --check-prefix=STRICTER
; RUN: sed 's/"3.0"/"0.5"/' %s | expect-status 18 llvm-spirv-rs | FileCheck %s --check-prefix=STRICTER

; RESULT: arg0: 3.0 2.0
; NARROW: OpMemoryModel Physical32
; STRICTER: SPV_INTEL_fp_max_error
; STRICTER: OpenCL does not promise this accuracy

target triple = "spir64_gen-unknown-unknown"

; CHECK: OpMemoryModel Physical64
; CHECK: OpFDiv
; CHECK: OpExtInst %float {{.*}} sqrt
; CHECK: OpGenericCastToPtrExplicit %_ptr_CrossWorkgroup_uchar
define spir_kernel void @ratio(ptr addrspace(1) %values) {
  %second = getelementptr float, ptr addrspace(1) %values, i32 1
  %a = load float, ptr addrspace(1) %values
  %b = load float, ptr addrspace(1) %second
  %ratio = call float @llvm.fpbuiltin.fdiv.f32(float %a, float %b) "fpbuiltin-max-error"="2.5"
  %root = call float @llvm.fpbuiltin.sqrt.f32(float %ratio) "fpbuiltin-max-error"="3.0"
  %generic = addrspacecast ptr addrspace(1) %values to ptr addrspace(4)
  %global = call spir_func ptr addrspace(1) @_Z41__spirv_GenericCastToPtrExplicit_ToGlobalPvi(ptr addrspace(4) %generic, i32 5)
  store float %root, ptr addrspace(1) %global
  ret void
}

declare float @llvm.fpbuiltin.fdiv.f32(float, float)
declare float @llvm.fpbuiltin.sqrt.f32(float)
declare spir_func ptr addrspace(1) @_Z41__spirv_GenericCastToPtrExplicit_ToGlobalPvi(ptr addrspace(4), i32)
