; The metadata of kernels, functions and arguments. spirv-val does not know the operands of loop fusion.
; RUN: env NO_SPIRV_VAL=1 llvm-spirv %s --spirv-ext=+SPV_INTEL_kernel_attributes,+SPV_INTEL_fpga_cluster_attributes,+SPV_INTEL_loop_fuse,+SPV_INTEL_fpga_invocation_pipelining_attributes,+SPV_INTEL_fpga_dsp_control,+SPV_INTEL_fpga_buffer_location,+SPV_INTEL_runtime_aligned,+SPV_INTEL_fpga_argument_interfaces -o %t.spv
; RUN: llvm-spirv -to-text %t.spv -o - | FileCheck %s --check-prefix=SPIRV
; RUN: llvm-spirv -r %t.spv -o - | llvm-dis | FileCheck %s --check-prefix=LLVM
; RUN: llvm-spirv %s -spirv-text -o - | FileCheck %s --check-prefix=PLAIN

target triple = "spir64-unknown-unknown"

; PLAIN-NOT: INTEL

; SPIRV-DAG: ExecutionMode [[#KERNEL:]] 5893 8 2 1
; SPIRV-DAG: ExecutionMode [[#KERNEL]] 5896 4
; SPIRV-DAG: ExecutionMode [[#KERNEL]] 6154 1
; SPIRV-DAG: Name [[#IN:]] "in"
; SPIRV-DAG: Name [[#OUT:]] "out"
; SPIRV-DAG: Decorate [[#KERNEL]] StallFreeINTEL
; SPIRV-DAG: Decorate [[#KERNEL]] FuseLoopsInFunctionINTEL 2 0
; SPIRV-DAG: Decorate [[#KERNEL]] InitiationIntervalINTEL 4
; SPIRV-DAG: Decorate [[#KERNEL]] PipelineEnableINTEL 0
; SPIRV-DAG: Decorate [[#KERNEL]] MathOpDSPModeINTEL 2 1
; SPIRV-DAG: Decorate [[#IN]] BufferLocationINTEL 3
; SPIRV-DAG: Decorate [[#OUT]] RuntimeAlignedINTEL 1

; LLVM: define spir_kernel void @filter
; LLVM-DAG: !max_work_group_size ![[#SIZE:]]
; LLVM-DAG: !num_simd_work_items ![[#FOUR:]]
; LLVM-DAG: !initiation_interval ![[#FOUR]]
; LLVM-DAG: !ip_interface ![[#INTERFACE:]]
; LLVM-DAG: !stall_free ![[#ONE:]]
; LLVM-DAG: !propagate_dsp_preference ![[#ONE]]
; LLVM-DAG: !loop_fuse ![[#FUSE:]]
; LLVM-DAG: !kernel_arg_buffer_location ![[#LOCATIONS:]]
; LLVM-DAG: !kernel_arg_runtime_aligned ![[#ALIGNED:]]
; LLVM-DAG: ![[#SIZE]] = !{i32 8, i32 2, i32 1}
; LLVM-DAG: ![[#FOUR]] = !{i32 4}
; LLVM-DAG: ![[#INTERFACE]] = !{!"streaming", !"stall_free_return"}
; LLVM-DAG: ![[#ONE]] = !{i32 1}
; LLVM-DAG: ![[#FUSE]] = !{i32 2, i32 0}
; LLVM-DAG: ![[#LOCATIONS]] = !{i32 3, i32 -1}
; LLVM-DAG: ![[#ALIGNED]] = !{i1 false, i1 true}

define spir_kernel void @filter(ptr addrspace(1) %in, ptr addrspace(1) %out)
    !max_work_group_size !{i32 8, i32 2} !num_simd_work_items !{i32 4} !initiation_interval !{i32 4}
    !ip_interface !{!"streaming", !"stall_free_return"} !stall_free !{i32 1} !loop_fuse !{i32 2, i32 0}
    !disable_loop_pipelining !{i32 1} !prefer_dsp !{i32 2} !propagate_dsp_preference !{i32 1}
    !kernel_arg_buffer_location !{i32 3, i32 -1} !kernel_arg_runtime_aligned !{i1 false, i1 true} {
  ret void
}
