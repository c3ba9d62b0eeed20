; Constructors and destructors of the module are kernels in SPIR-V.
; RUN: llvm-spirv %s -o %t.spv
; RUN: spirv-dis %t.spv | FileCheck %s --check-prefix=SPIRV
; RUN: llvm-spirv -r %t.spv -o - | llvm-dis | FileCheck %s --check-prefix=LLVM
; RUN: expect-status 17 llvm-spirv-rs %s --spirv-max-version=1.0 -o %t.no.spv | FileCheck %s --check-prefix=OLD

; SPIRV: OpEntryPoint Kernel %[[#UP:]] "set_up"
; SPIRV: OpEntryPoint Kernel %[[#DOWN:]] "tear_down"
; SPIRV: OpExecutionMode %[[#UP]] Initializer
; SPIRV: OpExecutionMode %[[#DOWN]] Finalizer
; SPIRV: OpSource CPP_for_OpenCL 202100000

; LLVM: @llvm.global_ctors = appending global {{.*}} { i32 65535, ptr @set_up, ptr null }
; LLVM: @llvm.global_dtors = appending global {{.*}} { i32 65535, ptr @tear_down, ptr null }
; LLVM: !opencl.cxx.version = !{![[#CXX:]]}
; LLVM: ![[#CXX]] = !{i32 2021, i32 0}

; OLD: requires SPIR-V 1.1 or greater

target triple = "spir64"

@llvm.global_ctors = appending global [1 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 65535, ptr @set_up, ptr null }]
@llvm.global_dtors = appending global [1 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 65535, ptr @tear_down, ptr null }]

define internal spir_func void @set_up() {
  ret void
}

define internal spir_func void @tear_down() {
  ret void
}

!opencl.ocl.version = !{!0}
!opencl.cxx.version = !{!1}
!0 = !{i32 3, i32 0}
!1 = !{i32 2021, i32 0}
