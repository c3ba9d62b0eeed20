; RUN: llvm-spirv %s --spirv-ext=+SPV_INTEL_function_pointers -o %t.spv

;; AMD's numbers, in bitcode and in text.
; RUN: llvm-spirv -r %t.spv --spirv-addrspace-map=0:5,2:4,4:0 --spirv-function-program-addrspace=0 -o %t.bc
; RUN: llvm-dis %t.bc -o - | FileCheck %s --check-prefix=MOVED
; RUN: llvm-spirv -r -S %t.spv --spirv-addrspace-map=0:5,2:4,4:0 --spirv-function-program-addrspace=0 -o %t.ll
; RUN: llvm-as %t.ll -o - | llvm-dis | FileCheck %s --check-prefix=MOVED

; MOVED: target datalayout = "{{.*}}-A5-G1"
; MOVED: @table = {{.*}}addrspace(4) constant
; MOVED: alloca float, align 4, addrspace(5)
; MOVED: addrspacecast ptr addrspace(1) %out to ptr{{$}}
; MOVED: @llvm.memcpy.p5.p4.i64(
; MOVED: @_Z5fractfPU3AS5f(
; MOVED: store ptr addrspace(5) addrspacecast (ptr @callback to ptr addrspace(5))

;; One flat address space, in which casts vanish and overloads meet.
; RUN: llvm-spirv -r %t.spv --spirv-addrspace-map=1:0,2:0,3:0,4:0 --llvm-version=22 -o %t.bc
; RUN: llvm-dis %t.bc -o - | FileCheck %s --check-prefix=FLAT --implicit-check-not='addrspace' --implicit-check-not=Pf.1
; RUN: llvm-spirv -r %t.spv --spirv-addrspace-map=1:0,2:0,3:0,4:0 --llvm-version=14 -o %t.bc
; RUN: llvm-dis-14 %t.bc -o - | FileCheck %s --check-prefix=FLAT --implicit-check-not='addrspace'

; FLAT-COUNT-2: call {{.*}}@_Z5fractfPf(

;; The text names the address space of a callee that is not where functions are.
; RUN: llvm-spirv -r -S %t.spv --spirv-function-program-addrspace=7 -o %t.ll
; RUN: FileCheck %s --check-prefix=PROGRAM --input-file %t.ll

; PROGRAM: target datalayout = "{{.*}}-P7-G1"
; PROGRAM: define {{.*}}@callback() addrspace(7)
; PROGRAM: call spir_func addrspace(0) void %loaded()

; RUN: not llvm-spirv -r %t.spv --spirv-addrspace-map=10:1 2>&1 | FileCheck %s --check-prefix=RANGE
; RUN: not llvm-spirv -r %t.spv --spirv-addrspace-map=1:16777216 2>&1 | FileCheck %s --check-prefix=FORMAT
; RANGE: expected 0 to 9
; FORMAT: expected FROM:TO

target triple = "spir64-unknown-unknown"

@table = addrspace(2) constant [2 x float] [float 1.5, float 2.5]

declare spir_func float @_Z5fractfPf(float, ptr)
declare spir_func float @_Z5fractfPU3AS4f(float, ptr addrspace(4))

define spir_func void @callback() {
  ret void
}

define spir_kernel void @k(ptr addrspace(1) %out) {
  %whole = alloca float, align 4
  %slot = alloca ptr, align 8
  %generic = addrspacecast ptr addrspace(1) %out to ptr addrspace(4)
  call void @llvm.memcpy.p0.p2.i64(ptr %whole, ptr addrspace(2) @table, i64 4, i1 false)
  %a = call spir_func float @_Z5fractfPf(float 1.5, ptr %whole)
  %b = call spir_func float @_Z5fractfPU3AS4f(float %a, ptr addrspace(4) %generic)
  store ptr @callback, ptr %slot
  %loaded = load ptr, ptr %slot
  call spir_func void %loaded()
  ret void
}
