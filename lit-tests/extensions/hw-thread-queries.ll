; SPV_INTEL_hw_thread_queries.

; RUN: llvm-spirv %s --spirv-ext=+SPV_INTEL_hw_thread_queries -o %t.spv
; RUN: llvm-spirv -to-text %t.spv -o - | FileCheck %s --check-prefix=SPIRV
; RUN: llvm-spirv -r --spirv-target-env=CL2.0 %t.spv -o - | llvm-dis | FileCheck %s --check-prefix=LLVM
; RUN: expect-status 18 llvm-spirv %s -o %t.refused.spv | FileCheck %s --check-prefix=REFUSED

; REFUSED: SPV_INTEL_hw_thread_queries
; SPIRV: Extension "SPV_INTEL_hw_thread_queries"

target triple = "spir64"

define spir_func void @f() {
  ; SPIRV: BuiltIn 6136
  ; LLVM: call {{.*}} @_Z36__spirv_BuiltInGlobalHWThreadIDINTELv(
  call spir_func i32 @_Z36__spirv_BuiltInGlobalHWThreadIDINTELv()
  ret void
}

declare spir_func i32 @_Z36__spirv_BuiltInGlobalHWThreadIDINTELv()
