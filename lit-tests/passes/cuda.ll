; NVPTX IR becomes SPIR IR, without what no kernel reaches.
; RUN: llvm-spirv-rs %s --print-after=cuda | FileCheck %s

; CHECK: target triple = "spir64-unknown-unknown"
; CHECK-NOT: @unused
; CHECK: define spir_kernel void @k({{.*}} addrspace(1){{.*}} %out)
; CHECK-NOT: llvm.nvvm
; CHECK: call spir_func i64 @_Z12get_local_idj(i32 0)

target triple = "nvptx64-nvidia-cuda"

define void @unused() {
  ret void
}

define ptx_kernel void @k(ptr %out) {
  %id = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  store i32 %id, ptr %out
  ret void
}
