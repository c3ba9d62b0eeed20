; Operands, flags, orderings, attributes and metadata come through the reader unchanged, from text and from bitcode.
; RUN: llvm-spirv %s --emit=llvm -o - | llvm-dis | FileCheck %s
; RUN: llvm-as %s -o - | llvm-spirv --emit=llvm -o - | llvm-dis | FileCheck %s

; CHECK: @wide = internal addrspace(1) constant i128 -18446744073709551617, section "data", align 16
; CHECK: @halves = global <2 x half> <half 0xH3C00, half 0xHC000>
; CHECK: @second = alias half, getelementptr inbounds (half, ptr @halves, i64 1)
@wide = internal addrspace(1) constant i128 -18446744073709551617, section "data", align 16
@halves = global <2 x half> <half 1.0, half -2.0>
@second = alias half, getelementptr inbounds (half, ptr @halves, i64 1)

; CHECK: define zeroext i8 @all(ptr align 8 captures(none) %p, i8 %n, <2 x float> %v) [[ATTRIBUTES:#.]]
; CHECK: %sum = add nuw i8 %n, 1
; CHECK: %half = lshr exact i8 %n, 1
; CHECK: %square = fmul nnan contract <2 x float> %v, %v
; CHECK: %less = fcmp ult <2 x float> %v, %square
; CHECK: %mixed = shufflevector <2 x float> %v, <2 x float> %square, <2 x i32> <i32 3, i32 poison>
; CHECK: %old = atomicrmw volatile uinc_wrap ptr %p, i8 %n syncscope("device") acq_rel, align 2
; CHECK: %pair = cmpxchg weak ptr %p, i8 %n, i8 %sum release acquire
; CHECK: %late = call i8 asm sideeffect "nop", "=r,r"(i8 %n)
; CHECK: switch i8 %n, label %loop [
; CHECK-NEXT: i8 -3, label %done
; CHECK: %i = phi i8 [ 0, %entry ], [ %next, %loop ]
; CHECK: br i1 %more, label %loop, label %done, !llvm.loop [[LOOP:!.]]
; CHECK: attributes [[ATTRIBUTES]] = { memory(argmem: readwrite) "key"="value" }
; CHECK: [[LOOP]] = distinct !{[[LOOP]], null, !"hint", i32 4}
define zeroext i8 @all(ptr align 8 captures(none) %p, i8 %n, <2 x float> %v) memory(argmem: readwrite) "key"="value" {
entry:
  %sum = add nuw i8 %n, 1
  %half = lshr exact i8 %n, 1
  %square = fmul nnan contract <2 x float> %v, %v
  %less = fcmp ult <2 x float> %v, %square
  %mixed = shufflevector <2 x float> %v, <2 x float> %square, <2 x i32> <i32 3, i32 poison>
  %old = atomicrmw volatile uinc_wrap ptr %p, i8 %n syncscope("device") acq_rel, align 2
  %pair = cmpxchg weak ptr %p, i8 %n, i8 %sum release acquire
  %late = call i8 asm sideeffect "nop", "=r,r"(i8 %n)
  switch i8 %n, label %loop [i8 -3, label %done]
loop:
  %i = phi i8 [0, %entry], [%next, %loop]
  %next = add i8 %i, 1
  %more = icmp slt i8 %next, %n
  br i1 %more, label %loop, label %done, !llvm.loop !0
done:
  ret i8 %n
}

!0 = distinct !{!0, null, !"hint", i32 4}
