; Text input gives the same module however it was saved, and awkward names survive every text form.

; RUN: llvm-spirv %s -o %t.spv
; RUN: llvm-spirv -to-text %t.spv -o %t.spt
; RUN: llvm-spirv -to-binary %t.spt -o - | cmp - %t.spv

; RUN: sed 's/$/\r/' %s | llvm-spirv | cmp - %t.spv
; RUN: head -c -1 %s | llvm-spirv | cmp - %t.spv
; RUN: printf '\xef\xbb\xbf' | cat - %s | llvm-spirv | cmp - %t.spv
; RUN: sed 's/$/\r/' %t.spt | llvm-spirv -to-binary | cmp - %t.spv
; RUN: printf '\xef\xbb\xbf' | cat - %t.spt | head -c -1 | llvm-spirv -to-binary | cmp - %t.spv

; RUN: iconv -f UTF-8 -t UTF-16 %s | expect-status 1 llvm-spirv | FileCheck %s --check-prefix=WIDE
; RUN: iconv -f UTF-8 -t UTF-16 %t.spt | expect-status 10 llvm-spirv -r | FileCheck %s --check-prefix=WIDE
; WIDE: UTF-8

; RUN: llvm-spirv -r -S %t.spt -o - | llvm-as | llvm-dis | FileCheck %s
; RUN: llvm-spirv --spirv-tools-dis %s -o - | spirv-as - -o - | llvm-spirv -r | llvm-dis | FileCheck %s
; CHECK: define spir_func void @"quote\22 line\0A; \C3\A9 end\\"()

target triple = "spir64"

define spir_func void @"quote\22 line\0A; é end\5C"() {
  ret void
}
