; Of two values for one attribute of a variable's memory the later counts, and `true` is 1.
; RUN: llvm-spirv %s --spirv-ext=+SPV_INTEL_fpga_memory_attributes -o %t.spv
; RUN: llvm-spirv -r -S %t.spv -o - | FileCheck %s

; CHECK: @[[MEMORY:.*]] = {{.*}}c"{memory:MLAB}{numbanks:2}\00"
; CHECK: c"flag: 1, -3\00"
; CHECK: call void @llvm.var.annotation{{.*}}@[[MEMORY]]

target triple = "spir64-unknown-unknown"

@first = private constant [42 x i8] c"{memory:DEFAULT}{numbanks:1}{memory:MLAB}\00", section "llvm.metadata"
@second = private constant [13 x i8] c"{numbanks:2}\00", section "llvm.metadata"
@flag = private constant [5 x i8] c"flag\00", section "llvm.metadata"
@arguments = private constant { i1, i32 } { i1 true, i32 -3 }, section "llvm.metadata"

define spir_kernel void @k() {
  %buffer = alloca [8 x i32]
  %other = alloca i32
  call void @llvm.var.annotation.p0.p0(ptr %buffer, ptr @first, ptr null, i32 0, ptr null)
  call void @llvm.var.annotation.p0.p0(ptr %buffer, ptr @second, ptr null, i32 0, ptr null)
  call void @llvm.var.annotation.p0.p0(ptr %other, ptr @flag, ptr null, i32 0, ptr @arguments)
  ret void
}
