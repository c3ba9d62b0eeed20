; Variables, parameters and Boolean vectors are in memory what they are in LLVM.
; RUN: llvm-spirv-rs --emit=opencl-c %s -o %t.cl
; RUN: FileCheck %s < %t.cl
; RUN: clang-22 -cl-std=CL3.0 --target=spir64 -O0 -c -emit-llvm %t.cl -o - | llvm-nm - | FileCheck %s --check-prefix=SYMBOLS
; RUN: %if opencl %{ %run %t.cl test --items 4 --group 4 i32:4,6,0,1,0,0,7,0 i32[13] | FileCheck %s --check-prefix=RESULT %}

; SYMBOLS-DAG: D cles_khr_int64
; SYMBOLS-DAG: d ping
; SYMBOLS-DAG: d pong
; SYMBOLS-DAG: d first
; SYMBOLS-DAG: d later
; SYMBOLS-DAG: W replaceable
; RESULT: arg0: 4 6 0 1 0 0 7 0
; RESULT-NEXT: arg1: 9 4 8 30 3 5 0 22 -181 6 2147483647 0 21

target triple = "spir64"

@table = addrspace(1) global [4 x i32] [i32 10, i32 20, i32 30, i32 40]
@distance = addrspace(1) global i32 trunc (i64 sub (i64 ptrtoint (ptr addrspace(1) getelementptr (i8, ptr addrspace(1) @table, i64 8) to i64), i64 ptrtoint (ptr addrspace(1) @table to i64)) to i32)
@first = internal addrspace(1) global ptr addrspace(1) @later
@later = internal addrspace(1) global ptr addrspace(4) addrspacecast (ptr addrspace(1) getelementptr (i32, ptr addrspace(1) @table, i64 2) to ptr addrspace(4))
@ping = internal addrspace(2) constant { ptr addrspace(2), i32 } { ptr addrspace(2) @pong, i32 20 }
@pong = internal addrspace(2) constant { ptr addrspace(2), i32 } { ptr addrspace(2) @ping, i32 21 }
@cles_khr_int64 = addrspace(1) global i32 1
@_LP64 = addrspace(1) global i32 2
@replaceable = weak addrspace(1) global i32 0
@masks = internal addrspace(1) global { i8, <3 x i1> } { i8 1, <3 x i1> <i1 false, i1 true, i1 true> }
@shared = internal addrspace(3) global i32 undef
@zeroed = internal addrspace(3) global [9 x i32] zeroinitializer
@filled = internal addrspace(3) global { i32, i32, ptr addrspace(3) } { i32 11, i32 22, ptr addrspace(3) @only_named }
@only_named = internal addrspace(3) global i32 undef
@_Float16 = addrspace(1) global i32 0

define void @put(ptr addrspace(1) %out, i32 %index, i32 %value) {
  %at = getelementptr i32, ptr addrspace(1) %out, i32 %index
  store i32 %value, ptr addrspace(1) %at
  ret void
}

define i32 @overwrite(ptr addrspace(1) byval([2 x i32]) %copy, i1 %second) noinline {
  %next = getelementptr i32, ptr addrspace(1) %copy, i32 1
  %chosen = select i1 %second, ptr addrspace(1) %next, ptr addrspace(1) %copy
  store i32 9, ptr addrspace(1) %chosen
  %r = load i32, ptr addrspace(1) %copy
  ret i32 %r
}

; CHECK-LABEL: kernel void aligned(
; CHECK-NEXT: __attribute__((aligned(32))) = p;
define spir_kernel void @aligned(ptr byval([8 x i32]) align 32 %p, ptr addrspace(1) %out) {
  %v = load <8 x i32>, ptr %p, align 32
  store <8 x i32> %v, ptr addrspace(1) %out, align 32
  ret void
}

; CHECK-LABEL: uint undefined_input(
; CHECK: chosen = 0u;
define i32 @undefined_input(i1 %c) {
entry:
  br i1 %c, label %set, label %join
set:
  br label %join
join:
  %chosen = phi i32 [ 1, %set ], [ poison, %entry ]
  ret i32 %chosen
}

; CHECK-LABEL: kernel void test(
; CHECK: ((local uchar *)&zeroed)[byte] = 0;
; CHECK: barrier(CLK_LOCAL_MEM_FENCE);
; CHECK: convert_int_sat(
; CHECK: convert_uint_sat(
define spir_kernel void @inner(ptr addrspace(1) %out) noinline {
  %v = load i32, ptr addrspace(3) @shared
  call void @put(ptr addrspace(1) %out, i32 5, i32 %v)
  ret void
}

define spir_kernel void @test(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %copy = call i32 @overwrite(ptr addrspace(1) byval([2 x i32]) %in, i1 false)
  call void @put(ptr addrspace(1) %out, i32 0, i32 %copy)
  %four = load i32, ptr addrspace(1) %in
  call void @put(ptr addrspace(1) %out, i32 1, i32 %four)

  %distance = load i32, ptr addrspace(1) @distance
  call void @put(ptr addrspace(1) %out, i32 2, i32 %distance)
  %later = load ptr addrspace(1), ptr addrspace(1) @first
  %element = load ptr addrspace(4), ptr addrspace(1) %later
  %thirty = load i32, ptr addrspace(4) %element
  call void @put(ptr addrspace(1) %out, i32 3, i32 %thirty)

  %one = load i32, ptr addrspace(1) @cles_khr_int64
  %two = load i32, ptr addrspace(1) @_LP64
  %three = add i32 %one, %two
  call void @put(ptr addrspace(1) %out, i32 4, i32 %three)

  store i32 5, ptr addrspace(3) @shared
  call spir_func void @inner(ptr addrspace(1) %out)
  %zero = load volatile i32, ptr addrspace(3) getelementptr (i32, ptr addrspace(3) @zeroed, i32 8)
  call void @put(ptr addrspace(1) %out, i32 6, i32 %zero)
  %filled = load volatile i32, ptr addrspace(3) getelementptr (i32, ptr addrspace(3) @filled, i32 1)
  call void @put(ptr addrspace(1) %out, i32 7, i32 %filled)

  %words = load <8 x i32>, ptr addrspace(1) %in, align 4
  %mask = icmp ne <8 x i32> %words, zeroinitializer
  %slot = alloca i32
  store volatile i32 -1, ptr %slot
  store volatile <8 x i1> %mask, ptr %slot
  %packed = load volatile i32, ptr %slot
  call void @put(ptr addrspace(1) %out, i32 8, i32 %packed)
  %lanes = load <3 x i1>, ptr addrspace(1) getelementptr (i8, ptr addrspace(1) @masks, i32 1)
  %bits = bitcast <3 x i1> %lanes to i3
  %six = zext i3 %bits to i32
  call void @put(ptr addrspace(1) %out, i32 9, i32 %six)

  %float = sitofp i32 %four to float
  %huge = fmul float %float, 1.0e10
  %negative = fneg float %huge
  %greatest = call i32 @llvm.fptosi.sat(float %huge)
  call void @put(ptr addrspace(1) %out, i32 10, i32 %greatest)
  %least = call i32 @llvm.fptoui.sat(float %negative)
  call void @put(ptr addrspace(1) %out, i32 11, i32 %least)

  %pong = load ptr addrspace(2), ptr addrspace(2) @ping
  %field = getelementptr i8, ptr addrspace(2) %pong, i32 8
  %number = load i32, ptr addrspace(2) %field
  call void @put(ptr addrspace(1) %out, i32 12, i32 %number)
  ret void
}
