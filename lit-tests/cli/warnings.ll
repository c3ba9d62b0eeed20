; What a translation leaves out is reported on standard error, and the translation succeeds.

; RUN: llvm-spirv %s -o %t.spv 2>&1 | FileCheck %s
; CHECK: warning: ignoring module-level assembly

target triple = "spir64"

module asm "nop"
