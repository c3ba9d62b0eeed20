; Decorations that front ends give by number.
; RUN: llvm-spirv %s --spirv-ext=+SPV_INTEL_fpga_argument_interfaces,+SPV_INTEL_global_variable_fpga_decorations,+SPV_INTEL_global_variable_host_access,+SPV_INTEL_global_variable_decorations -o %t.spv
; RUN: llvm-spirv -to-text %t.spv -o - | FileCheck %s --check-prefix=SPIRV
; RUN: llvm-spirv -r --spirv-target-env=SPV-IR %t.spv -o - | llvm-dis | FileCheck %s --check-prefix=LLVM
; RUN: expect-status 18 llvm-spirv-rs %s -o %t.refused | FileCheck %s --check-prefix=REFUSED

target triple = "spir64-unknown-unknown"

; REFUSED-DAG: SPV_INTEL_fpga_argument_interfaces
; REFUSED-DAG: SPV_INTEL_global_variable_fpga_decorations
; REFUSED-DAG: SPV_INTEL_global_variable_host_access
; REFUSED-DAG: SPV_INTEL_global_variable_decorations

; SPIRV-DAG: Decorate [[#]] InitModeINTEL InitOnDeviceResetINTEL
; SPIRV-DAG: Decorate [[#]] HostAccessINTEL WriteINTEL "level"
; SPIRV-DAG: Decorate [[#]] ImplementInCSRINTEL 1
; SPIRV-DAG: Decorate [[#]] MMHostInterfaceDataWidthINTEL 256

; LLVM-DAG: !{i32 6190, i32 1}
; LLVM-DAG: !{i32 6188, i32 2, !"level"}
; LLVM-DAG: !{i32 6149, i32 1}
; LLVM-DAG: !{i32 6178, i32 256}

@level = addrspace(1) global i32 0, !spirv.Decorations !{!{i32 6190, i32 1}, !{i32 6188, i32 2, !"level"}}
@status = addrspace(1) global i32 0, !spirv.Decorations !{!{i32 6149, i1 true}}

define spir_kernel void @wide(ptr addrspace(1) %port) !spirv.ParameterDecorations !{!{!{i32 6178, i32 256}}} {
  ret void
}
