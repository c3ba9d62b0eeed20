; Numbers of any precision, by either name of their functions. spirv-val knows only the usual widths.
; RUN: env NO_SPIRV_VAL=1 llvm-spirv %s --spirv-ext=+SPV_INTEL_arbitrary_precision_integers,+SPV_INTEL_arbitrary_precision_fixed_point,+SPV_INTEL_arbitrary_precision_floating_point -o %t.spv
; RUN: llvm-spirv -to-text %t.spv -o - | FileCheck %s --check-prefix=SPIRV
; RUN: llvm-spirv -r %t.spv -o - | llvm-dis | FileCheck %s --check-prefix=LLVM
; RUN: expect-status 18 llvm-spirv-rs %s -o %t.refused | FileCheck %s --check-prefix=REFUSED

target triple = "spir64-unknown-unknown"

; REFUSED: pass --spirv-ext=+SPV_INTEL_arbitrary_precision_fixed_point

; SPIRV-DAG: TypeInt [[#I7:]] 7 0
; SPIRV-DAG: TypeInt [[#I70:]] 70 0
; SPIRV: FixedSqrtINTEL [[#I7]] [[#ROOT:]] [[#]] 1 3 2 0 0
; SPIRV: ArbitraryFloatCastFromIntINTEL [[#I70]] [[#]] [[#ROOT]] 50 0 0 2 1

; LLVM: %root = call i7 @intel_arbitrary_fixed_sqrt.i7.i12(i12 %x, i1 true, i32 3, i32 2, i32 0, i32 0)
; LLVM: @intel_arbitrary_float_cast_from_int.i70.i7(ptr addrspace(4) sret(i70) %{{.*}}, i7 %root, i32 50, i1 false,

define spir_func void @widen(i12 %x, ptr addrspace(4) %wide) {
  %root = call spir_func i7 @_Z22__spirv_FixedSqrtINTELibiiii(i12 %x, i1 true, i32 3, i32 2, i32 0, i32 0)
  call spir_func void @intel_arbitrary_float_cast_from_int.i70.i7(ptr addrspace(4) sret(i70) %wide, i7 %root, i32 50, i1 false, i32 0, i32 2, i32 1)
  ret void
}
declare spir_func i7 @_Z22__spirv_FixedSqrtINTELibiiii(i12, i1, i32, i32, i32, i32)
declare spir_func void @intel_arbitrary_float_cast_from_int.i70.i7(ptr addrspace(4) sret(i70), i7, i32, i1, i32, i32, i32)
