; RUN: llvm-spirv %s -o %t.spv
; RUN: llvm-spirv -r --spirv-target-env=SPV-IR %t.spv -o - | llvm-dis | FileCheck %s

target triple = "spir64"

; The overloads differ only in their results.
; CHECK: call spir_func target("spirv.Pipe", 0) @_Z38__spirv_CreatePipeFromPipeStorage_readPU3AS119__spirv_PipeStorage(
; CHECK: call spir_func target("spirv.Pipe", 1) @_Z39__spirv_CreatePipeFromPipeStorage_writePU3AS119__spirv_PipeStorage(
define spir_func void @pipes(target("spirv.PipeStorage") %storage) {
  call target("spirv.Pipe", 0) @__spirv_CreatePipeFromPipeStorage_read(target("spirv.PipeStorage") %storage)
  call target("spirv.Pipe", 1) @__spirv_CreatePipeFromPipeStorage_write(target("spirv.PipeStorage") %storage)
  ret void
}

; SYCL passes the storage class even to the cast that has no such operand.
; CHECK: addrspacecast ptr addrspace(4) %any to ptr addrspace(3)
define spir_func ptr addrspace(3) @cast(ptr addrspace(4) %any) {
  %local = call ptr addrspace(3) @_Z32__spirv_GenericCastToPtr_ToLocalPU3AS4vi(ptr addrspace(4) %any, i32 4)
  ret ptr addrspace(3) %local
}

declare target("spirv.Pipe", 0) @__spirv_CreatePipeFromPipeStorage_read(target("spirv.PipeStorage"))
declare target("spirv.Pipe", 1) @__spirv_CreatePipeFromPipeStorage_write(target("spirv.PipeStorage"))
declare ptr addrspace(3) @_Z32__spirv_GenericCastToPtr_ToLocalPU3AS4vi(ptr addrspace(4), i32)
