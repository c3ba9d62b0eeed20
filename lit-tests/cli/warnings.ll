; What a translation leaves out is reported on standard error, and the translation succeeds.

; RUN: llvm-spirv %s -o %t.spv 2>&1 | FileCheck %s
; CHECK: warning: ignoring debug information without a valid "Debug Info Version" module flag

target triple = "spir64"

!llvm.dbg.cu = !{!0}
!0 = distinct !DICompileUnit(language: DW_LANG_OpenCL, file: !DIFile(filename: "a.cl", directory: "/"))
