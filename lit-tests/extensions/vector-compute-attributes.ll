; The attributes of vector compute. spirv-val allows denormal modes no place in a kernel.
; RUN: env NO_SPIRV_VAL=1 llvm-spirv %s --spirv-ext=+SPV_INTEL_vector_compute,+SPV_INTEL_float_controls2,+SPV_KHR_float_controls -o %t.spv
; RUN: llvm-spirv -to-text %t.spv -o - | FileCheck %s --check-prefix=SPIRV
; RUN: llvm-spirv -r %t.spv -o - | llvm-dis | FileCheck %s --check-prefix=LLVM

target triple = "spir64-unknown-unknown"

; SPIRV-DAG: ExecutionMode [[#KERNEL:]] 5618 2048
; SPIRV-DAG: ExecutionMode [[#KERNEL]] 5621 64
; SPIRV-DAG: ExecutionMode [[#KERNEL]] 4459 32
; SPIRV-DAG: ExecutionMode [[#KERNEL]] 4460 16
; SPIRV-DAG: Decorate [[#]] GlobalVariableOffsetINTEL 96
; SPIRV-DAG: Decorate [[#]] FuncParamIOKind 2
; SPIRV-DAG: Decorate [[#HELPER:]] StackCallINTEL
; SPIRV-DAG: Decorate [[#HELPER]] FunctionRoundingModeINTEL 32 1

; LLVM: define spir_kernel void @main(i32 "VCArgumentIOKind"="2" %both) #[[#KERNEL:]]
; LLVM: define spir_func void @helper() #[[#HELPER:]]
; LLVM-DAG: attributes #[[#]] = { "VCByteOffset"="96" "VCGlobalVariable" }
; LLVM-DAG: attributes #[[#KERNEL]] = {{.*}} "VCFloatControl"="160" "VCFunction" "VCSLMSize"="2048" }
; LLVM-DAG: attributes #[[#HELPER]] = {{.*}} "VCFloatControl"="49" "VCFunction" "VCStackCall" }

@state = internal global <4 x i32> zeroinitializer "VCGlobalVariable" "VCByteOffset"="96"

define spir_kernel void @main(i32 "VCArgumentIOKind"="2" %both) "VCFunction" "VCSLMSize"="2048" "VCFloatControl"="160" {
  ret void
}

define spir_func void @helper() "VCFunction" "VCStackCall" "VCFloatControl"="49" {
  ret void
}
