; Decorations and execution modes given by number survive two round trips, and none is written twice.
; RUN: llvm-spirv %s -o %t.spv
; RUN: spirv-dis %t.spv | FileCheck %s --check-prefix=SPIRV --implicit-check-not=Alignment
; RUN: llvm-spirv -r --spirv-target-env=SPV-IR %t.spv -o %t.bc
; RUN: llvm-dis < %t.bc | FileCheck %s --check-prefix=LLVM
; RUN: llvm-spirv %t.bc -o %t.again.spv
; RUN: spirv-dis %t.again.spv | FileCheck %s --check-prefix=SPIRV --implicit-check-not=Alignment

; Out of reach, a mode that changes results is an error, and one that says what OpenCL does anyway is left out.
; RUN: not llvm-spirv %s --spirv-max-version=1.2 -o %t.old.spv 2>&1 | FileCheck %s --check-prefix=OLD
; OLD: DenormPreserve
; RUN: sed 's/@marked, i32 4459/@marked, i32 4462/' %s | llvm-spirv --spirv-max-version=1.2 -o %t.old.spv 2>&1 | FileCheck %s --check-prefix=DEFAULT
; DEFAULT: warning: execution mode RoundingModeRTE of @marked is left out

; RUN: sed 's/!{i32 19}/!{i32 987654}/' %s > %t.bad.ll
; RUN: expect-status 11 llvm-spirv-rs %t.bad.ll -o %t.no.spv | FileCheck %s --check-prefix=BAD
; BAD: the number of a known Decoration
; BAD-NEXT: in function @marked

; SPIRV: OpExecutionMode %{{.*}} DenormPreserve 32
; SPIRV: OpSource OpenCL_CPP 100000
; SPIRV: OpDecorate %counter Alignment 16
; SPIRV: OpDecorate %out Restrict
; SPIRV: OpDecorate %third FPRoundingMode RTZ

; LLVM: !spirv.ExecutionMode = !{![[#MODE:]]}
; LLVM-DAG: ![[#MODE]] = !{ptr @marked, i32 4459, i32 32}
; LLVM-DAG: !{i32 19}

target triple = "spir64"

@counter = addrspace(1) global i32 0, align 4, !spirv.Decorations !0

define spir_kernel void @marked(ptr addrspace(1) %out, double %x) !spirv.ParameterDecorations !2 {
  %third = fptrunc double %x to float, !spirv.Decorations !6
  store float %third, ptr addrspace(1) %out
  ret void
}

!spirv.ExecutionMode = !{!8}
!spirv.Source = !{!9}

!0 = !{!1}
!1 = !{i32 44, i32 16}
!2 = !{!3, !5}
!3 = !{!4}
!4 = !{i32 19}
!5 = !{}
!6 = !{!7}
!7 = !{i32 39, i32 1}
!8 = !{ptr @marked, i32 4459, i32 32}
!9 = !{i32 4, i32 100000}
