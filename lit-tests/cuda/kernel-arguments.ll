; RUN: llvm-spirv %s -o %t.spv
; RUN: llvm-spirv -r -S %t.spv -o - | FileCheck %s
; RUN: llvm-spirv-rs --emit=opencl-c %s -o %t.cl
; RUN: %if opencl %{ %run %t.spv changes --items 3 --group 3 u64=0x500000002 u8=1 i32[3] | FileCheck %s --check-prefix=RESULT %}
; RUN: %if opencl %{ %run %t.cl changes --items 3 --group 3 u64=0x500000002 u8=1 i32[3] | FileCheck %s --check-prefix=RESULT %}

; A stored pointer is an integer. Only a struct that may be written is copied. What no kernel reaches is dropped.
; CHECK: %Node = type { i32, i64 }
; CHECK-NOT: @unreached
; CHECK-LABEL: define spir_kernel void @reads(%Node* byval(%Node)
; CHECK-NOT: memcpy
; CHECK: inttoptr i64 {{.*}} addrspace(4)*
; CHECK-LABEL: define spir_kernel void @changes(%Pair* byval(%Pair) {{.*}}, i8 {{.*}}, i32 addrspace(1)* %out)
; CHECK: memcpy
; CHECK-NOT: @unreached
; RESULT: arg2: 7 8 9

target triple = "nvptx64-nvidia-cuda"

%Node = type { i32, ptr }
%Pair = type { i32, i32 }

@threadIdx = extern_weak addrspace(1) global i8
@llvm.used = appending global [1 x ptr] [ptr @unreached], section "llvm.metadata"

define void @unreached() {
  call void asm "brkpt;", ""()
  ret void
}

define i32 @fetch_x(ptr %this) {
  %x = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  ret i32 %x
}

define ptx_kernel void @reads(ptr byval(%Node) %node) {
  %field = getelementptr %Node, ptr %node, i32 0, i32 1
  %next = load ptr, ptr %field
  store i32 1, ptr %next
  ret void
}

define void @changes(ptr byval(%Pair) %pair, i1 %add, ptr %out) {
  call void asm sideeffect "", "~{memory}"()
  %thread = call i32 @fetch_x(ptr addrspacecast (ptr addrspace(1) @threadIdx to ptr))
  %first = load volatile i32, ptr %pair
  %more = add i32 %first, %thread
  store volatile i32 %more, ptr %pair
  %field = getelementptr %Pair, ptr %pair, i32 0, i32 1
  %second = load i32, ptr %field
  %extra = select i1 %add, i32 %second, i32 0
  %sum = add i32 %more, %extra
  %slot = getelementptr i32, ptr %out, i32 %thread
  store i32 %sum, ptr %slot
  ret void
}

!nvvm.annotations = !{!0}
!0 = !{ptr @changes, !"kernel", i32 1}
