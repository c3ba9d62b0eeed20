; RUN: llvm-spirv %s --spirv-ext=+SPV_EXT_shader_image_int64 -o %t.spv
; RUN: spirv-dis %t.spv | FileCheck %s --check-prefix=SPIRV
; RUN: llvm-spirv -r -S --spirv-target-env=SPV-IR --llvm-version=22 %t.spv -o - | FileCheck %s --check-prefix=LLVM
; RUN: expect-status 18 llvm-spirv %s -o %t.spv | FileCheck %s --check-prefix=ERROR

; SPIRV: OpCapability Int64ImageEXT
; SPIRV: OpTypeImage %ulong 3D 0 0 0 2 R64i ReadOnly
; LLVM: target("spirv.Image", i64, 2, 0, 0, 0, 2, 41, 0)
; ERROR: SPV_EXT_shader_image_int64

target triple = "spir64-unknown-unknown"

define spir_func void @take(target("spirv.Image", i64, 2, 0, 0, 0, 2, 41, 0) %volume) {
  ret void
}
