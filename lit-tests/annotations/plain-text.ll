; Any annotation is kept as text, with its arguments. Below SPIR-V 1.4 there is no place for it, and a warning says so.
; RUN: llvm-spirv %s -o %t.spv
; RUN: llvm-spirv -to-text %t.spv -o - | FileCheck %s --check-prefix=SPIRV --implicit-check-not=Variable
; RUN: llvm-spirv -r %t.spv -o - | llvm-dis | FileCheck %s --check-prefix=LLVM
; RUN: llvm-spirv %s --spirv-max-version=1.1 -o %t.old.spv 2>&1 | FileCheck %s --check-prefix=OLD

target triple = "spir64-unknown-unknown"

; SPIRV: Decorate [[#]] UserSemantic "hot \"path\": 12, fast"
; LLVM: c"hot \22path\22: 12, fast\00"
; LLVM: call i32 @llvm.annotation.i32.p0(i32 %x,
; OLD: warning: the annotation {{.*}} is dropped: keeping text needs SPIR-V 1.4

@text = private constant [11 x i8] c"hot \22path\22\00"
@word = private constant [5 x i8] c"fast\00", section "llvm.metadata"
@arguments = private constant { i32, ptr } { i32 12, ptr @word }, section "llvm.metadata"

define spir_func i32 @marked(i32 %x) {
  %copy = call i32 @llvm.annotation(i32 %x, ptr @text, ptr null, i32 0)
  ret i32 %copy
}

define spir_func void @marked_pointer(ptr %p) {
  %copy = call ptr @llvm.ptr.annotation(ptr %p, ptr @text, ptr null, i32 0, ptr @arguments)
  store i8 0, ptr %copy
  ret void
}
