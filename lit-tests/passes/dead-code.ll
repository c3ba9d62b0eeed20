; What nothing reaches and nothing exports asks for no extension and no capability.

; RUN: llvm-spirv %s -o %t.spv
; RUN: spirv-dis %t.spv | FileCheck %s --implicit-check-not=dead --implicit-check-not=Float64

; CHECK-DAG: OpName %called "called"
; CHECK-DAG: OpName %listed "listed"
; CHECK-DAG: OpName %exported "exported"
; CHECK-DAG: OpName %counter "counter"

target triple = "spir64"

@counter = addrspace(1) global i32 0
@dead_table = internal addrspace(1) constant [2 x ptr] [ptr @dead, ptr @called]
@llvm.used = appending global [1 x ptr] [ptr @listed], section "llvm.metadata"

declare spir_func double @dead_import()

define internal spir_func void @dead(ptr %callback) {
  call spir_func void %callback()
  call spir_func void @dead_callee()
  ret void
}

define private spir_func void @dead_callee() {
  call spir_func double @dead_import()
  call spir_func void @dead(ptr null)
  ret void
}

define internal spir_func void @listed() {
  ret void
}

define internal spir_func void @called() {
  ret void
}

define spir_func void @exported() {
  call spir_func void @called()
  ret void
}
