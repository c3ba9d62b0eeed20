; A field whose pointee SPIR-V cannot declare points to bytes, and code that follows it still reads the right place.
; RUN: llvm-spirv %s -o %t.spv
; RUN: llvm-spirv -r %t.spv -o - | llvm-dis-14 | FileCheck %s --check-prefixes=CHECK,PLAIN
; RUN: llvm-spirv %s --spirv-ext=+SPV_INTEL_function_pointers -o %t.spv
; RUN: llvm-spirv -r %t.spv -o - | llvm-dis-14 | FileCheck %s --check-prefixes=CHECK,CALLS

target triple = "spir64-unknown-unknown"

; CHECK-DAG: %Tree = type { i8 addrspace(1)*, [2 x %Leaf] addrspace(1)*, i32 }
; PLAIN-DAG: %Class = type { i8*, i8* }
; CALLS-DAG: %Class = type { i8*, void (i32)* }
%Tree = type { [2 x %Tree] addrspace(1)*, [2 x %Leaf] addrspace(1)*, i32 }
%Leaf = type { float }
%Class = type { i32 (...)**, void (i32)* }

; CHECK: [[BYTES:%.*]] = load i8 addrspace(1)*,
; CHECK: [[PAIR:%.*]] = bitcast i8 addrspace(1)* [[BYTES]] to [2 x %Tree] addrspace(1)*
; CHECK: %value = getelementptr [2 x %Tree], [2 x %Tree] addrspace(1)* [[PAIR]], i64 0, i64 1, i32 2
define spir_kernel void @mark(%Tree addrspace(1)* %tree, %Class addrspace(1)* %object) {
  %field = getelementptr %Tree, %Tree addrspace(1)* %tree, i64 0, i32 0
  %children = load [2 x %Tree] addrspace(1)*, [2 x %Tree] addrspace(1)* addrspace(1)* %field
  %value = getelementptr [2 x %Tree], [2 x %Tree] addrspace(1)* %children, i64 0, i64 1, i32 2
  store i32 1, i32 addrspace(1)* %value
  ret void
}
