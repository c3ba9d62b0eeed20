; Every variable but the last has a use that splitting would break.
; RUN: llvm-spirv %s --split-structs --emit=llvm -S -o - | FileCheck %s --implicit-check-not=.part

; CHECK: %Cell.part0 = type { i32, i32 }
%Cell = type { i32, float, i32 }

define void @uses(i1 %choice, i64 %n, ptr %out) {
  %arrays = alloca { i8, [2 x %Cell] }
  %counted = alloca %Cell, i32 2

  %loaded = alloca %Cell
  %all = load %Cell, ptr %loaded

  %chosen = alloca %Cell
  %either = select i1 %choice, ptr %chosen, ptr null

  %stored = alloca %Cell
  store ptr %stored, ptr %out

  %stepped = alloca %Cell
  %next = getelementptr %Cell, ptr %stepped, i64 1, i32 0

  %wide = alloca %Cell
  %narrow = getelementptr %Cell, ptr %wide, i64 0, i32 1
  store i64 0, ptr %narrow

  %cleared = alloca %Cell
  %from = getelementptr %Cell, ptr %cleared, i64 0, i32 1
  call void @llvm.memset.p0.i64(ptr %from, i8 0, i64 8, i1 false)

  %walked = alloca %Cell
  %member = getelementptr %Cell, ptr %walked, i64 0, i32 1
  %neighbour = getelementptr float, ptr %member, i64 %n
  store float 0.0, ptr %neighbour

  %added = alloca %Cell
  %start = ptrtoint ptr %added to i64
  %beyond = add i64 %start, 4

  %recast = alloca %Cell
  %first = getelementptr %Cell, ptr %recast, i64 0, i32 0
  call void @takes_it_for_the_struct(ptr %first)

  %bytewise = alloca %Cell
  %head = getelementptr %Cell, ptr %bytewise, i64 0, i32 1
  %byte = getelementptr i8, ptr %head, i64 %n
  store i8 0, ptr %byte

  %vector = alloca %Cell
  %lanes = getelementptr %Cell, ptr %vector, i64 0, i32 0
  %both = call <2 x i32> @_Z6vload2mPKi(i64 0, ptr %lanes)

; CHECK: %free.part0 = alloca %Cell.part0
; CHECK: %free.part1 = alloca float
  %free = alloca %Cell
  ret void
}

declare <2 x i32> @_Z6vload2mPKi(i64, ptr)

define void @takes_it_for_the_struct(ptr %cell) {
  %value = getelementptr %Cell, ptr %cell, i64 0, i32 1
  store float 1.0, ptr %value
  ret void
}
