; SPV_EXT_relaxed_printf_string_address_space.

; RUN: llvm-spirv %s --spirv-ext=+SPV_EXT_relaxed_printf_string_address_space -o %t.spv
; RUN: llvm-spirv -to-text %t.spv -o - | FileCheck %s --check-prefix=SPIRV
; RUN: llvm-spirv -r --spirv-target-env=CL2.0 %t.spv -o - | llvm-dis | FileCheck %s --check-prefix=LLVM
; RUN: expect-status 18 llvm-spirv %s -o %t.refused.spv | FileCheck %s --check-prefix=REFUSED

; REFUSED: SPV_EXT_relaxed_printf_string_address_space
; SPIRV: Extension "SPV_EXT_relaxed_printf_string_address_space"

target triple = "spir64"

define spir_func void @f(ptr addrspace(1) %p) {
  ; SPIRV: ExtInst {{.*}} printf
  ; LLVM: call {{.*}} @_Z18__spirv_ocl_printfPU3AS1ci(
  call spir_func i32 @_Z18__spirv_ocl_printfPU3AS1ci(ptr addrspace(1) %p, i32 1)
  ret void
}

declare spir_func i32 @_Z18__spirv_ocl_printfPU3AS1ci(ptr addrspace(1), i32)
