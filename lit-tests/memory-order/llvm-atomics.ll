; LLVM's orderings apply to all memory. SPIR-V's apply only to the storage classes that the semantics name:
; WorkgroupMemory is 256 and CrossWorkgroupMemory 512. Acquire is 2, Release 4 and SequentiallyConsistent 16.

; RUN: llvm-spirv %s -o %t.spv
; RUN: spirv-dis %t.spv | FileCheck %s
; RUN: llvm-spirv -r %t.spv -o - | llvm-dis | FileCheck %s --check-prefix=BACK
; RUN: llvm-spirv --emit=opencl-c %s -o - | FileCheck %s --check-prefix=SOURCE
; RUN: %if opencl %{ %run %t.spv orders i32:5 'local[4]' | FileCheck %s --check-prefix=RESULT %}
; RESULT: arg0: 8

target triple = "spir64"

define spir_kernel void @orders(ptr addrspace(1) %global, ptr addrspace(3) %local) {
  ; CHECK: OpMemoryBarrier %uint_1 %uint_784
  ; BACK: atomic_work_item_fence{{.*}}(i32 3, i32 5, i32 2)
  ; SOURCE: atomic_work_item_fence(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE, memory_order_seq_cst, memory_scope_device)
  fence syncscope("device") seq_cst

  ; Only a fence makes an atomic on one memory order the other.
  ; CHECK-NEXT: OpMemoryBarrier %uint_2 %uint_772
  ; CHECK-NEXT: OpAtomicStore %local %uint_2 %uint_260 %uint_1
  ; BACK: mem_fence{{.*}}(i32 3)
  ; BACK: atomic_store_explicit{{.*}}, i32 1, i32 3, i32 1)
  ; SOURCE: atomic_work_item_fence(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE, memory_order_release, memory_scope_work_group)
  store atomic i32 1, ptr addrspace(3) %local syncscope("workgroup") release, align 4

  ; CHECK-NEXT: OpAtomicLoad %uint %global %uint_1 %uint_514
  ; CHECK-NEXT: OpMemoryBarrier %uint_2 %uint_770
  ; BACK: atomic_load_explicit{{.*}}, i32 2, i32 2)
  %seen = load atomic i32, ptr addrspace(1) %global syncscope("device") acquire, align 4

  ; CHECK-NEXT: OpAtomicIAdd %uint %global %uint_1 %uint_512
  %relaxed = atomicrmw add ptr addrspace(1) %global, i32 1 syncscope("device") monotonic, align 4

  ; This scope asks for no order in other address spaces.
  ; CHECK-NEXT: OpAtomicIAdd %uint %global %uint_1 %uint_528
  %own = atomicrmw add ptr addrspace(1) %global, i32 1 syncscope("agent-one-as") seq_cst, align 4

  ; OpenCL does not allow the scope Invocation on an atomic, and few devices have it for a fence.
  ; CHECK-NEXT: OpAtomicIAdd %uint %global %uint_2 %uint_528
  ; CHECK-NEXT: OpMemoryBarrier %uint_2 %uint_770
  ; CHECK-NEXT: OpReturn
  %single = atomicrmw add ptr addrspace(1) %global, i32 1 syncscope("singlethread") seq_cst, align 4
  fence syncscope("singlethread") acquire
  ret void
}
