; Variables, initialisers and kernel parameters of lowered types keep their bytes.

; RUN: llvm-spirv %s -o %t.spv
; RUN: %if opencl %{ %run %t.spv read --hex u32[6] u32=0xee000005 | FileCheck %s %}

; The i24 parameter ignores its padding byte, and the vector of i4 is packed.
; CHECK: arg0: 0x5 0xabcdef 0x4321 0x63 0x1 0x28

target triple = "spir64-unknown-unknown"

%record = type { i8, i24, <4 x i4>, ptr addrspace(2), i128, [0 x i16] }

@number = internal addrspace(2) constant i32 99
@record = internal addrspace(2) constant %record { i8 1, i24 u0xabcdef, <4 x i4> <i4 1, i4 2, i4 3, i4 4>,
  ptr addrspace(2) @number, i128 u0x10000000000000002, [0 x i16] zeroinitializer }
@wide = internal addrspace(2) constant ptr addrspace(2) getelementptr (%record, ptr addrspace(2) @record, i32 0, i32 4)

define spir_kernel void @read(ptr addrspace(1) %out, i24 %given) {
  %copy = alloca %record
  %whole = load %record, ptr addrspace(2) @record
  store %record %whole, ptr %copy
  %odd.at = getelementptr %record, ptr %copy, i32 0, i32 1
  %odd = load i24, ptr %odd.at
  %lanes = extractvalue %record %whole, 2
  %nibbles = bitcast <4 x i4> %lanes to i16
  %pointer = extractvalue %record %whole, 3
  %number = load i32, ptr addrspace(2) %pointer
  %wide.at = load ptr addrspace(2), ptr addrspace(2) @wide
  %wide = load i128, ptr addrspace(2) %wide.at
  %high = lshr i128 %wide, 64
  %size = ptrtoint ptr getelementptr (%record, ptr null, i32 1) to i32

  %word0 = zext i24 %given to i32
  %word1 = zext i24 %odd to i32
  %word2 = zext i16 %nibbles to i32
  %word4 = trunc i128 %high to i32
  %words0 = insertelement <6 x i32> poison, i32 %word0, i32 0
  %words1 = insertelement <6 x i32> %words0, i32 %word1, i32 1
  %words2 = insertelement <6 x i32> %words1, i32 %word2, i32 2
  %words3 = insertelement <6 x i32> %words2, i32 %number, i32 3
  %words4 = insertelement <6 x i32> %words3, i32 %word4, i32 4
  %words5 = insertelement <6 x i32> %words4, i32 %size, i32 5
  store <6 x i32> %words5, ptr addrspace(1) %out, align 4
  ret void
}
