; Past some hundred bits, a product is a loop, and loads, stores and bitcasts go by halves. The input is squared modulo
; 2^1096, and gets 1 and 2 as its outer bytes. Out come its low 136 bytes in reverse, and the count of all its ones.

; RUN: llvm-spirv %s -o %t.spv
; RUN: %if opencl %{ %run %t.spv test --hex u64:0x9e3779b97f4a7c15,0xf1bbcdcbfa53e0a8,0xafd9d6906cdb1637,0x8dde6e5fd29f0540,0x41166f93275e9641,0x7eceb48366d8b1b8,0xfc5417898ccc4023,0x6ef372fe94f82a00,0x8bf9a13b7b1b57cd,0x8b37c993af4b208,0x9a6ddf70d043212f,0xf675a41b36c58dc0,0xd217a4f16a3ae039,0xe2a0bc4c66620118,0xdd5dc48526f9d8db,0x779b97f4a7c15000,0x66a710f3e4774f05,0x5fcd09dbd8dabe68 \
; RUN:   u64:0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0 | FileCheck %s %}

; CHECK: arg1: 0x81b46587701ca3b5 0x8fca42c42ee34533 0x9bb36f3c774370ab 0xcaf52a592ab05087 0x716121f29e41be3c
; CHECK-SAME: {{^}} 0xaf216e20400d2d26 0x844e05523d59012a 0x78213861d2507079 0x490543785403d0f9 0xcd992983fc45f4dc
; CHECK-SAME: {{^}} 0x90b54eef4df71366 0x5aad8e8360873af5 0xc7fa1f13065de3dd 0x288a00d612fbc222 0x2cb95d26a7643914
; CHECK-SAME: {{^}} 0x781f3b6573580b56 0x15948ce222d44df 0x1ff

target triple = "spir64-unknown-unknown"

define spir_kernel void @test(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %a = load i1096, ptr addrspace(1) %in, align 8
  %square = mul i1096 %a, %a
  %bytes = bitcast i1096 %square to <137 x i8>
  %first = insertelement <137 x i8> %bytes, i8 1, i32 0
  %last = insertelement <137 x i8> %first, i8 2, i32 136
  %marked = bitcast <137 x i8> %last to i1096
  %low = trunc i1096 %marked to i1088
  %reversed = call i1088 @llvm.bswap.i1088(i1088 %low)
  store i1088 %reversed, ptr addrspace(1) %out, align 8
  %ones = call i1096 @llvm.ctpop.i1096(i1096 %marked)
  %count = trunc i1096 %ones to i64
  %end = getelementptr i64, ptr addrspace(1) %out, i64 17
  store i64 %count, ptr addrspace(1) %end, align 8
  ret void
}
