; A pointer that is an image becomes one, and loses the attributes of pointers.
; RUN: llvm-spirv-rs %s --print-after=recover-handles | FileCheck %s

; CHECK: define spir_kernel void @k(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) %image)

%opencl.image2d_ro_t = type opaque

define spir_kernel void @k(%opencl.image2d_ro_t addrspace(1)* nocapture readnone %image) {
  ret void
}
