; An initialiser is written in words, so its bytes may outnumber the members that a composite can have.
; A kernel may take an aggregate whose layout lowering keeps.

; RUN: llvm-spirv %s -o %t.spv
; RUN: llvm-spirv -r %t.spv -o - | llvm-dis | FileCheck %s

; CHECK: @large = {{.*}}[8752 x i64] [i64 2, i64 1, i64 0,
; CHECK: @test(%{{[a-z.0-9]+}} %header,
; CHECK: ptrtoint ptr addrspace(1) {{.*}} to i32

target triple = "spir64-unknown-unknown"

@large = addrspace(1) global { i128, [70000 x i8] } { i128 u0x10000000000000002, [70000 x i8] zeroinitializer }

define spir_kernel void @test({ i32, i24, [0 x i8] } %header, ptr addrspace(1) %out) {
  store { i1, i8 } { i1 ptrtoint (ptr addrspace(1) @large to i1), i8 1 }, ptr addrspace(1) %out
  ret void
}
