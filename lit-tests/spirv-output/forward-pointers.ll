; Structs that reach themselves, directly or through one that holds them, are declared through forward pointers.
; RUN: llvm-spirv %s -o %t.spv
; RUN: spirv-dis %t.spv | FileCheck %s

; CHECK-DAG: OpTypeForwardPointer %_ptr_CrossWorkgroup_node CrossWorkgroup
; CHECK-DAG: OpTypeForwardPointer %_ptr_CrossWorkgroup_owner CrossWorkgroup
; CHECK: %node = OpTypeStruct %_ptr_CrossWorkgroup_node %_ptr_CrossWorkgroup_owner
; CHECK: %owner = OpTypeStruct %uint %node

target triple = "spir64"

%node = type { %node addrspace(1)*, %owner addrspace(1)* }
%owner = type { i32, %node }

define spir_kernel void @walk(%node addrspace(1)* %start) {
  %copy = load %node, %node addrspace(1)* %start
  ret void
}
