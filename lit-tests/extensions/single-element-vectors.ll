; spirv-val does not know the number of indirections that the decoration of a pointer has.
; RUN: env NO_SPIRV_VAL=1 llvm-spirv %s --spirv-ext=+SPV_INTEL_vector_compute -o %t.spv
; RUN: llvm-spirv -to-text %t.spv -o - | FileCheck %s --check-prefix=SPIRV
; RUN: llvm-spirv -r %t.spv -o - | llvm-dis | FileCheck %s --check-prefix=LLVM
; RUN: %if khronos %{ %khronos -r %t.spv -o - | llvm-dis | FileCheck %s --check-prefix=LLVM %}

; SPIRV-DAG: Name [[#FIRST:]] "first"
; SPIRV-DAG: Name [[#VALUE:]] "value"
; SPIRV-DAG: Name [[#TABLE:]] "table"
; SPIRV-DAG: Decorate [[#FIRST]] SingleElementVectorINTEL {{$}}
; SPIRV-DAG: Decorate [[#VALUE]] SingleElementVectorINTEL {{$}}
; SPIRV-DAG: Decorate [[#TABLE]] SingleElementVectorINTEL 2

; LLVM: "VCSingleElementVector"="0" i32 @first(i32 "VCSingleElementVector"="0" %value, ptr "VCSingleElementVector"="2" %table)

target triple = "spir64"

define spir_func "VCSingleElementVector"="0" i32 @first(i32 "VCSingleElementVector"="0" %value, ptr "VCSingleElementVector"="2" %table) "VCFunction" {
  ret i32 %value
}
