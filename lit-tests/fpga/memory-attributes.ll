; Memory attributes of a variable, a member and a global. Unknown parts stay text.
; RUN: llvm-spirv %s --spirv-ext=+SPV_INTEL_fpga_memory_attributes -o %t.spv
; RUN: llvm-spirv -to-text %t.spv -o - | FileCheck %s --check-prefix=SPIRV
; RUN: llvm-spirv -r %t.spv -o - | llvm-dis | FileCheck %s --check-prefix=LLVM
; RUN: llvm-spirv %s -spirv-text -o - | FileCheck %s --check-prefix=PLAIN

target triple = "spir64-unknown-unknown"

; SPIRV-DAG: Name [[#TABLE:]] "table"
; SPIRV-DAG: Name [[#BUFFER:]] "buffer"
; SPIRV-DAG: Name [[#FIELD:]] "field"
; SPIRV-DAG: Decorate [[#TABLE]] RegisterINTEL
; SPIRV-DAG: Decorate [[#BUFFER]] MemoryINTEL "MLAB"
; SPIRV-DAG: Decorate [[#BUFFER]] BankBitsINTEL 4 5
; SPIRV-DAG: Decorate [[#BUFFER]] UserSemantic "{colour:red}"
; SPIRV-DAG: Decorate [[#FIELD]] MergeINTEL "left" "depth"

; PLAIN-NOT: FPGA
; PLAIN: UserSemantic "{memory:MLAB}{colour:red}{bank_bits:4,5}"

; LLVM: @[[#OF_TABLE:]] = {{.*}} c"{register:1}\00"
; LLVM: @[[#OF_BUFFER:]] = {{.*}} c"{memory:MLAB}{bank_bits:4,5}{colour:red}\00"
; LLVM: @[[#OF_FIELD:]] = {{.*}} c"{merge:left:depth}\00"
; LLVM: @llvm.global.annotations = {{.*}} @table {{.*}} @[[#OF_TABLE]]
; LLVM: @llvm.var.annotation.p0.p0(ptr %buffer, ptr @[[#OF_BUFFER]]
; LLVM: @llvm.ptr.annotation.p0.p0(ptr %field, ptr @[[#OF_FIELD]]

@table = addrspace(1) global i32 7
@register = private constant [13 x i8] c"{register:1}\00", section "llvm.metadata"
@banks = private constant [41 x i8] c"{memory:MLAB}{colour:red}{bank_bits:4,5}\00", section "llvm.metadata"
@merge = private constant [19 x i8] c"{merge:left:depth}\00", section "llvm.metadata"
@llvm.global.annotations = appending global [1 x { ptr addrspace(1), ptr, ptr, i32, ptr }]
  [{ ptr addrspace(1), ptr, ptr, i32, ptr } { ptr addrspace(1) @table, ptr @register, ptr null, i32 1, ptr null }],
  section "llvm.metadata"

define spir_kernel void @attributes() {
  %buffer = alloca [64 x i32]
  %pair = alloca { i32, float }
  call void @llvm.var.annotation(ptr %buffer, ptr @banks, ptr null, i32 0, ptr null)
  %field = getelementptr inbounds { i32, float }, ptr %pair, i32 0, i32 1
  %merged = call ptr @llvm.ptr.annotation(ptr %field, ptr @merge, ptr null, i32 0, ptr null)
  store float 1.0, ptr %merged
  ret void
}
