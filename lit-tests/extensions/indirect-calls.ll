; SPV_INTEL_function_pointers.

; RUN: llvm-spirv %s --spirv-ext=+SPV_INTEL_function_pointers -o %t.spv
; RUN: llvm-spirv -to-text %t.spv -o - | FileCheck %s --check-prefix=SPIRV
; RUN: llvm-spirv -r %t.spv -o - | llvm-dis | FileCheck %s --check-prefix=LLVM
; RUN: llvm-spirv -r --spirv-emit-function-ptr-addr-space %t.spv -o - | llvm-dis | FileCheck %s --check-prefix=CODE
; RUN: expect-status 13 llvm-spirv %s -o %t.spv | grep SPV_INTEL_function_pointers

target triple = "spir64"

; SPIRV-DAG: Decorate [[#]] ReferencedIndirectlyINTEL
; SPIRV-DAG: Decorate [[#CALL:]] ArgumentAttributeINTEL 0 1
; SPIRV: ConstantFunctionPointerINTEL
; SPIRV: FunctionPointerCallINTEL [[#]] [[#CALL]]

; LLVM: @handler = addrspace(1) global ptr @widen
; CODE: @handler = addrspace(1) global ptr addrspace(9) @widen
@handler = addrspace(1) global ptr @widen

; LLVM: define spir_func i32 @widen(i8 signext %x) #[[#ATTRIBUTES:]]
; CODE: define spir_func i32 @widen(i8 signext %x) addrspace(9)
define spir_func i32 @widen(i8 signext %x) "referenced-indirectly" {
  %wide = sext i8 %x to i32
  ret i32 %wide
}

; LLVM: %result = call spir_func i32 %target(i8 signext -3)
; CODE: %result = call spir_func addrspace(9) i32 %target(i8 signext -3)
define spir_func i32 @dispatch() {
  %target = load ptr, ptr addrspace(1) @handler
  %result = call spir_func i32 %target(i8 signext -3)
  ret i32 %result
}

; LLVM: attributes #[[#ATTRIBUTES]] = {{.*}}"referenced-indirectly"
