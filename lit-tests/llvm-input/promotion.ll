; The cast that typed pointers need for a lifetime marker does not keep a variable in memory.
; RUN: llvm-spirv %s --spirv-mem2reg --emit=llvm -S -o - | FileCheck %s

; CHECK: define i32 @same(i32 %x)
; CHECK-NEXT: ret i32 %x
define i32 @same(i32 %x) {
  %own = alloca i32
  %bytes = bitcast i32* %own to i8*
  call void @llvm.lifetime.start.p0i8(i64 4, i8* %bytes)
  store i32 %x, i32* %own
  %value = load i32, i32* %own
  ret i32 %value
}

declare void @llvm.lifetime.start.p0i8(i64, i8*)
