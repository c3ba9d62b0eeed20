; SPV_KHR_untyped_pointers. What is passed by value, and variables of arrays, keep typed pointers.

; RUN: llvm-spirv %s --spirv-ext=+SPV_KHR_untyped_pointers -o %t.spv
; RUN: llvm-spirv -to-text %t.spv -o - | FileCheck %s --check-prefix=SPIRV
; RUN: llvm-spirv -r -S %t.spv -o - | FileCheck %s --check-prefix=LLVM

target triple = "spir64"

%node = type { ptr addrspace(1), i32 }

; SPIRV-DAG: TypeUntypedPointerKHR [[#GLOBAL:]] 5
; SPIRV-DAG: TypeUntypedPointerKHR [[#PRIVATE:]] 7
; SPIRV-DAG: TypeStruct [[#NODE:]] [[#GLOBAL]]
; SPIRV-DAG: TypePointer [[#BY_VALUE:]] 7 [[#NODE]]

; SPIRV: FunctionParameter [[#BY_VALUE]] [[#COPY:]]
; SPIRV: UntypedInBoundsPtrAccessChainKHR [[#PRIVATE]] [[#]] [[#NODE]] [[#COPY]]
; LLVM: define spir_func i32 @key(ptr byval(%node) %copy)
; LLVM: getelementptr inbounds %node, ptr %copy, i32 0, i32 1
define spir_func i32 @key(ptr byval(%node) %copy) {
  %field = getelementptr inbounds %node, ptr %copy, i32 0, i32 1
  %key = load i32, ptr %field
  ret i32 %key
}

; SPIRV: UntypedVariableKHR [[#PRIVATE]] [[#LOCAL:]] 7 [[#NODE]]
; SPIRV: Bitcast [[#BY_VALUE]] [[#ARGUMENT:]] [[#LOCAL]]
; SPIRV: FunctionCall [[#]] [[#]] [[#]] [[#ARGUMENT]]
; SPIRV: Phi [[#PRIVATE]]
; SPIRV: UntypedPrefetchKHR
; LLVM: %local = alloca %node
; LLVM: %table = alloca [4 x i32]
; LLVM: call spir_func void @_Z8prefetchPU3AS1Kcm(ptr addrspace(1) %out, i64 12)
define spir_kernel void @choose(ptr addrspace(1) %out, i32 %which) {
entry:
  %local = alloca %node
  %table = alloca [4 x i32]
  call void @llvm.lifetime.start.p0(ptr %local)
  store [4 x i32] zeroinitializer, ptr %table
  %key = call spir_func i32 @key(ptr byval(%node) %local)
  %first = icmp eq i32 %which, %key
  br i1 %first, label %other, label %join
other:
  br label %join
join:
  %chosen = phi ptr [ %table, %entry ], [ %local, %other ]
  %value = load i32, ptr %chosen
  store i32 %value, ptr addrspace(1) %out
  %pair = call spir_func <2 x i32> @_Z6vload2mPU3AS1Ki(i64 1, ptr addrspace(1) %out)
  call spir_func void @_Z8prefetchPU3AS1Kim(ptr addrspace(1) %out, i64 3)
  ret void
}

declare spir_func <2 x i32> @_Z6vload2mPU3AS1Ki(i64, ptr addrspace(1))
declare spir_func void @_Z8prefetchPU3AS1Kim(ptr addrspace(1), i64)
