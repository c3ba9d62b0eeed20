; The bitcode and the text say what the input does, to the oldest release and to the newest.
; RUN: llvm-as-14 %s -o - | llvm-dis-14 | tail -n +3 > %t.expected
; RUN: llvm-spirv --emit=llvm --llvm-version=14 %s -o %t.bc
; RUN: llvm-dis-14 %t.bc -o - | tail -n +3 | diff %t.expected -
; RUN: llvm-spirv --emit=llvm --llvm-version=14 -S %s -o %t.ll
; RUN: sed "/^source_filename/d" %t.ll | grep -v 'Function Attrs' | sed 's/ *; preds.*//' > %t.ours
; RUN: grep -v 'Function Attrs' %t.expected | sed 's/ *; preds.*//' | diff - %t.ours

target datalayout = "e-i64:64-G1"
target triple = "spir64"

%node = type { i32, %node addrspace(1)* }
%"odd name" = type <{ i8, [2 x half] }>

@text = private unnamed_addr addrspace(2) constant [4 x i8] c"a\22\0A\00", section "strings", align 1
@"quoted\01" = addrspace(1) global %"odd name" <{ i8 -1, [2 x half] [half 0xH3C00, half undef] }>, !note !0
@0 = internal addrspace(1) global { i128, double, <2 x float> } { i128 -18446744073709551617, double 1.000000e-01, <2 x float> <float 0x3FB99999A0000000, float 0x7FF8000000000000> }
@second = weak_odr addrspace(1) global i8 addrspace(2)* getelementptr inbounds ([4 x i8], [4 x i8] addrspace(2)* @text, i64 0, i64 1)
@elsewhere = external addrspace(1) global i32

@other = alias i32, i32 addrspace(1)* @counter
@counter = addrspace(1) global i32 0

declare spir_func signext i8 @variadic(i32, ...) #0

define spir_kernel void @memory(%node addrspace(1)* noalias %list, %node* byval(%node) align 8 %copy, i32 %n) #1 !note !1 {
entry:
  %array = alloca float, i32 %n, align 16
  %field = getelementptr inbounds %node, %node addrspace(1)* %list, i64 0, i32 0
  %0 = load volatile i32, i32 addrspace(1)* %field, align 4, !note !0
  %1 = load atomic i32, i32 addrspace(1)* %field syncscope("device") acquire, align 4
  store atomic i32 %0, i32 addrspace(1)* %field seq_cst, align 4
  %old = atomicrmw volatile umax i32 addrspace(1)* %field, i32 %1 syncscope("singlethread") monotonic, align 4
  %pair = cmpxchg weak i32 addrspace(1)* %field, i32 %old, i32 7 acq_rel monotonic, align 4
  fence release
  %swapped = extractvalue { i32, i1 } %pair, 1
  %changed = insertvalue { i32, i1 } %pair, i32 poison, 0
  store float 1.500000e+00, float* %array, align 4
  ret void
}

define internal spir_func float @values(i32 %n, <2 x float> %v) {
entry:
  br label %define

use:
  %sum = add nuw nsw i32 %later, 1
  %half = lshr exact i32 %later, 1
  %small = icmp slt i32 %sum, %half
  br i1 %small, label %loop, label %dead

define:
  %later = freeze i32 %n
  switch i32 %n, label %use [
    i32 -1, label %loop
  ]

loop:
  %x = phi nnan float [ 0.000000e+00, %use ], [ -0.000000e+00, %define ], [ %next, %loop ]
  %wide = shufflevector <2 x float> %v, <2 x float> zeroinitializer, <3 x i32> <i32 3, i32 undef, i32 0>
  %with = insertelement <3 x float> %wide, float %x, i32 %n
  %lane = extractelement <3 x float> %with, i64 2
  %negated = fneg fast float %lane
  %byte = tail call spir_func signext i8 (i32, ...) @variadic(i32 1, float %negated) #0
  %back = sitofp i8 %byte to float
  %next = frem reassoc contract float %back, %x
  %more = fcmp ninf uge float %next, %x
  %chosen = select i1 %more, float %next, float %x
  call void asm sideeffect "nop \22$0\22", "r"(i32 %n)
  br i1 %more, label %loop, label %done

done:
  ret float %chosen

dead:
  unreachable
}

attributes #0 = { nounwind readnone }
attributes #1 = { convergent "bare" "key"="value" }

!named = !{!1}

!0 = !{!"a\22b", i32 1, null}
!1 = distinct !{!1, !0, i32 addrspace(1)* @counter}
