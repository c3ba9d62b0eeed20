target triple = "spir64-unknown-unknown"

@banked = private constant [50 x i8] c"{memory:MLAB}{numbanks:4}{bank_bits:4,5}{own:hue}\00", section "llvm.metadata"

define spir_kernel void @fill(ptr addrspace(1) %out) {
entry:
  %buffer = alloca [64 x i32]
  call void @llvm.var.annotation(ptr %buffer, ptr @banked, ptr null, i32 0, ptr null)
  br label %loop

loop:
  %index = phi i32 [ 0, %entry ], [ %next, %loop ]
  %slot = getelementptr [64 x i32], ptr %buffer, i32 0, i32 %index
  %square = mul i32 %index, %index
  store i32 %square, ptr %slot
  %next = add i32 %index, 1
  %more = icmp ult i32 %next, 64
  br i1 %more, label %loop, label %done, !llvm.loop !0

done:
  %last = load i32, ptr %slot
  store i32 %last, ptr addrspace(1) %out
  ret void
}

!0 = distinct !{!0, !1}
!1 = !{!"llvm.loop.ii.count", i32 2}
