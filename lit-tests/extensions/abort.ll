; SPV_KHR_abort: the instruction ends its block, whatever follows the call.

; RUN: llvm-spirv --spirv-ext=+SPV_KHR_abort %s -o %t.spv
; RUN: llvm-spirv -to-text %t.spv -o - | FileCheck %s --check-prefix=SPIRV --implicit-check-not=Unreachable --implicit-check-not=Store
; RUN: llvm-spirv -r %t.spv -o - | llvm-dis | FileCheck %s --check-prefix=LLVM
; RUN: expect-status 18 llvm-spirv %s -o %t.refused | FileCheck %s --check-prefix=REFUSED

; SPIRV: Capability AbortKHR
; SPIRV: TypeInt [[#INT:]] 32
; SPIRV: FunctionParameter [[#INT]] [[#CODE:]]
; SPIRV: AbortKHR [[#INT]] [[#CODE]]
; SPIRV: 5 Phi

; LLVM: call spir_func void @_Z16__spirv_AbortKHRi(i32 %code) [[ATTRIBUTES:#[0-9]+]]
; LLVM-NEXT: unreachable
; LLVM: phi i32 [ 7, %entry ]{{$}}
; LLVM: attributes [[ATTRIBUTES]] = { noreturn nounwind }

; REFUSED: SPV_KHR_abort

target triple = "spir64-unknown-unknown"

declare spir_func void @_Z16__spirv_AbortKHRi(i32)

define spir_func i32 @check(i32 %code, i1 %fails, ptr addrspace(1) %out) {
entry:
  br i1 %fails, label %fail, label %join
fail:
  call spir_func void @_Z16__spirv_AbortKHRi(i32 %code)
  %next = add i32 %code, 1
  store i32 %next, ptr addrspace(1) %out
  br label %join
join:
  %result = phi i32 [ 7, %entry ], [ %next, %fail ]
  ret i32 %result
}
