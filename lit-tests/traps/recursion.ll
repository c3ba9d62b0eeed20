; A kernel that must be rebuilt inlines the functions that have its barriers, which recursion forbids.

; RUN: expect-status 1 llvm-spirv %s -o %t.spv | FileCheck %s
; CHECK: a work-item may stop before a barrier in @descend, which is recursive
; CHECK: in function @test

target triple = "spir64-unknown-unknown"

declare spir_func void @_Z7barrierj(i32)

define internal spir_func void @descend(i32 %depth) {
  switch i32 %depth, label %deeper [ i32 0, label %done
                                     i32 9, label %fail ]
fail:
  call void @llvm.trap()
  unreachable
deeper:
  call spir_func void @_Z7barrierj(i32 1)
  %less = sub i32 %depth, 1
  call spir_func void @descend(i32 %less)
  br label %done
done:
  ret void
}

define spir_kernel void @test(i32 %depth) {
  call spir_func void @descend(i32 %depth)
  ret void
}
