; LLVM upgrades the intrinsics of old bitcode while its bodies are loaded one by one.
; RUN: llvm-as-14 %s -o %t.bc
; RUN: llvm-spirv %t.bc --emit=llvm -o - | llvm-dis | FileCheck %s --implicit-check-not=.old --implicit-check-not=llvm.trap

; CHECK: call void @llvm.lifetime.start.p0(ptr %cell)
; CHECK: call void @llvm.memcpy.p0.p0.i64(ptr %bytes, ptr %from, i64 4, i1 false)
define void @copy(i8* %from) {
  %cell = alloca i32
  %bytes = bitcast i32* %cell to i8*
  call void @llvm.lifetime.start.p0i8(i64 4, i8* %bytes)
  call void @llvm.memcpy.p0i8.p0i8.i64(i8* %bytes, i8* %from, i64 4, i1 false)
  ret void
}

declare void @llvm.lifetime.start.p0i8(i64, i8*)
declare void @llvm.memcpy.p0i8.p0i8.i64(i8*, i8*, i64, i1)
declare void @llvm.trap()
