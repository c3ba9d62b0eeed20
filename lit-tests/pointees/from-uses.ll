; Pointees flow through calls, variables, phis and initialisers, and a cast appears only where uses disagree.
; RUN: llvm-spirv %s --emit=llvm --llvm-version=14 -S -o %t.ll
; RUN: llvm-as-14 %t.ll -o /dev/null
; RUN: FileCheck %s --implicit-check-not=bitcast < %t.ll
; RUN: llvm-spirv %s -o %t.spv

target triple = "spir64-unknown-unknown"

; CHECK: @table = addrspace(1) global [2 x i32 addrspace(1)*] [i32 addrspace(1)* @count, i32 addrspace(1)* bitcast (float addrspace(1)* @scale to i32 addrspace(1)*)]
@count = addrspace(1) global i32 0
@scale = addrspace(1) global float 1.0
@table = addrspace(1) global [2 x ptr addrspace(1)] [ptr addrspace(1) @count, ptr addrspace(1) @scale]

; CHECK: @through_memory(double addrspace(1)* %p, i8 addrspace(1)* %unused)
; CHECK: alloca double addrspace(1)*
define spir_func void @through_memory(ptr addrspace(1) %p, ptr addrspace(1) %unused) {
  %slot = alloca ptr addrspace(1)
  store ptr addrspace(1) %p, ptr %slot
  %q = load ptr addrspace(1), ptr %slot
  call spir_func void @clear(ptr addrspace(1) %q)
  ret void
}

define spir_func void @clear(ptr addrspace(1) %p) {
  store double 0.0, ptr addrspace(1) %p
  ret void
}

; CHECK: define spir_func i32 addrspace(1)* @edges(i32 %n)
; CHECK: [[CAST:%.+]] = bitcast float addrspace(1)* @scale to i32 addrspace(1)*
; CHECK-NEXT: switch
; CHECK: phi i32 addrspace(1)* [ @count, %other ], [ [[CAST]], %entry ], [ [[CAST]], %entry ]
define spir_func ptr addrspace(1) @edges(i32 %n) {
entry:
  switch i32 %n, label %other [i32 1, label %join
                               i32 2, label %join]
other:
  br label %join
join:
  %p = phi ptr addrspace(1) [@count, %other], [@scale, %entry], [@scale, %entry]
  ret ptr addrspace(1) %p
}

; A field keeps one type for all its users.
; CHECK: @fields({ i8* } %holder)
; CHECK: bitcast i8* %p to i64*
define spir_func i64 @fields({ ptr } %holder) {
  %p = extractvalue { ptr } %holder, 0
  %value = load i64, ptr %p
  ret i64 %value
}

; CHECK: @points_to_itself(
; CHECK: bitcast i8** %cell to i8***
define spir_func void @points_to_itself() {
  %cell = alloca ptr
  store ptr %cell, ptr %cell
  ret void
}

; CHECK: declare spir_func void @_Z7consumePU3AS1Dv4_s(<4 x i16> addrspace(1)*)
declare spir_func void @_Z7consumePU3AS1Dv4_s(ptr addrspace(1))

; CHECK: declare spir_func void @by_value({ i32, i8* }* byval({ i32, i8* }))
declare spir_func void @by_value(ptr byval({ i32, ptr }))
