; SPV_INTEL_token_type.

; RUN: llvm-spirv %s --spirv-ext=+SPV_INTEL_token_type --spirv-allow-unknown-intrinsics -o %t.spv
; RUN: llvm-spirv -r -S %t.spv -o - | FileCheck %s

target triple = "spir64"

; CHECK: %region = call token @llvm.vendor.enter()
; CHECK: call void @llvm.vendor.leave(token %region)
define spir_func void @region() {
  %region = call token @llvm.vendor.enter()
  call void @llvm.vendor.leave(token %region)
  ret void
}

declare token @llvm.vendor.enter()
declare void @llvm.vendor.leave(token)
