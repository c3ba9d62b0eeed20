; RUN: llvm-spirv %s --emit=llvm --llvm-version=14 -S -o %t.ll
; RUN: llvm-as-14 %t.ll -o /dev/null
; RUN: FileCheck %s < %t.ll

; CHECK: @apply(void (float*)* %callback, float* %p)
; CHECK-NEXT: call void %callback(float* %p)
define void @apply(ptr %callback, ptr %p) {
  call void %callback(ptr %p)
  ret void
}

define void @clear(ptr %p) {
  store float 0.0, ptr %p
  ret void
}

; CHECK: @main(float* %p)
; CHECK-NEXT: call void @apply(void (float*)* @clear, float* %p)
; CHECK-NEXT: [[CALLEE:%.+]] = bitcast void (float*)* @clear to i32 ()*
; CHECK-NEXT: call i32 [[CALLEE]]()
define i32 @main(ptr %p) {
  call void @apply(ptr @clear, ptr %p)
  %wrong = call i32 @clear()
  ret i32 %wrong
}

; An array cannot be cast, so it is rebuilt.
; CHECK: @arrays(
; CHECK: [[MEMBER:%.+]] = extractvalue [1 x i32*] %ints, 0
; CHECK-NEXT: [[CAST:%.+]] = bitcast i32* [[MEMBER]] to float*
; CHECK-NEXT: insertvalue [1 x float*] undef, float* [[CAST]], 0
define [1 x ptr] @arrays(i1 %choice) {
  %int = alloca i32
  %float = alloca float
  %ints = insertvalue [1 x ptr] undef, ptr %int, 0
  %floats = insertvalue [1 x ptr] undef, ptr %float, 0
  %chosen = select i1 %choice, [1 x ptr] %floats, [1 x ptr] %ints
  ret [1 x ptr] %chosen
}
