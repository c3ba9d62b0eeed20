; --kernel keeps what the named kernels reach, before anything is judged.
; RUN: llvm-spirv --kernel=good,also_good %s -o %t.spv
; RUN: spirv-dis %t.spv | FileCheck %s --implicit-check-not=wide --implicit-check-not=pointer --implicit-check-not=shuffle
; RUN: llvm-spirv --kernel=good --emit=llvm %s -o %t.bc && llvm-dis < %t.bc | not grep -E 'wide|also_good'
; RUN: llvm-spirv --kernel=also_good %t.spv -o %t.one.spv && spirv-dis %t.one.spv | not grep '"good"'
; RUN: llvm-spirv -r --kernel=also_good %t.spv -S -o - | not grep @good
; CHECK: OpEntryPoint Kernel {{.*}} "good"
; CHECK: OpEntryPoint Kernel {{.*}} "also_good"

; RUN: expect-status 255 llvm-spirv --kernel=godo %s -o %t.no | FileCheck %s --check-prefix=UNKNOWN
; UNKNOWN:      --kernel: the module has no kernel "godo"
; UNKNOWN-NEXT: help: its kernels are good, also_good, wide_1, wide_2, two_causes, shuffles

; A refusal gives each cause once, with all its kernels.
; RUN: expect-status 9 llvm-spirv %s -o %t.no | FileCheck %s --check-prefix=REFUSAL --implicit-check-not=good
; REFUSAL:     InvalidBitWidth: {{.*}} fp128
; REFUSAL:     affects the kernels wide_1, wide_2
; REFUSAL:     help: pass --spirv-ext=+SPV_INTEL_subgroups,+SPV_INTEL_inline_assembly
; REFUSAL:     affects the kernels two_causes, shuffles
; REFUSAL-NOT: affects

target triple = "spir64"

@wide_variable = internal addrspace(1) global fp128 0xL1
@llvm.used = appending global [2 x ptr] [ptr @wide_1, ptr @good], section "llvm.metadata"

define spir_kernel void @good(ptr addrspace(1) %p) {
  store i32 1, ptr addrspace(1) %p
  ret void
}

define spir_kernel void @also_good() {
  ret void
}

declare fp128 @llvm.fabs.f128(fp128)

define internal void @wide_helper(ptr addrspace(1) %p) {
  %x = load fp128, ptr addrspace(1) @wide_variable
  %y = call fp128 @llvm.fabs.f128(fp128 %x)
  store fp128 %y, ptr addrspace(1) %p
  ret void
}

define spir_kernel void @wide_1(ptr addrspace(1) %p) {
  call void @wide_helper(ptr addrspace(1) %p)
  ret void
}

define spir_kernel void @wide_2(fp128 %x) {
  ret void
}

declare spir_func i32 @_Z23intel_sub_group_shuffleij(i32, i32)

define spir_kernel void @two_causes() {
  %x = call spir_func i32 @_Z23intel_sub_group_shuffleij(i32 1, i32 2)
  call void asm sideeffect "nop", ""()
  ret void
}

define spir_kernel void @shuffles() {
  %x = call spir_func i32 @_Z23intel_sub_group_shuffleij(i32 1, i32 2)
  ret void
}

!spirv.ExecutionMode = !{!0}
!0 = !{ptr @wide_1, i32 35, i32 8}
