; Pipes that block, and pipes to the outside. spirv-val takes a blocking call's pipe for its result type.
; RUN: env NO_SPIRV_VAL=1 llvm-spirv %s --spirv-ext=+SPV_INTEL_blocking_pipes,+SPV_INTEL_io_pipes -o %t.spv
; RUN: llvm-spirv -to-text %t.spv -o - | FileCheck %s --check-prefix=SPIRV
; RUN: llvm-spirv -r %t.spv -o - | llvm-dis | FileCheck %s --check-prefix=LLVM
; RUN: expect-status 18 llvm-spirv-rs %s --spirv-ext=+SPV_INTEL_blocking_pipes -o %t.spv | FileCheck %s --check-prefix=UNBOUND

; UNBOUND: --spirv-ext=+SPV_INTEL_io_pipes

target triple = "spir64-unknown-unknown"

; SPIRV: Decorate [[#PORT:]] IOPipeStorageINTEL 6
; SPIRV: ConstantPipeStorage [[#]] [[#STORAGE:]] 8 4 32
; SPIRV: ConstantComposite [[#]] [[#HELD:]] [[#STORAGE]]
; SPIRV: Variable [[#]] [[#PORT]] 5 [[#HELD]]
; SPIRV: 5 ReadPipeBlockingINTEL

; LLVM: [[SHAPE:@_ZN.*CreatorILi8ELi4ELi32EE5valueE]] = {{.*}} %spirv.ConstantPipeStorage { i32 8, i32 4, i32 32 }
; LLVM: @port = addrspace(1) global %port { ptr addrspace(1) [[SHAPE]] }, {{.*}}!io_pipe_id ![[#ID:]]
; LLVM: call spir_func void @__read_pipe_2_bl(target("spirv.Pipe", 0) %pipe, ptr addrspace(4) %packet, i32 8, i32 4)
; LLVM: ![[#ID]] = !{i32 6}

%spirv.ConstantPipeStorage = type { i32, i32, i32 }
%port = type { ptr addrspace(1) }
@shape = linkonce_odr addrspace(1) global %spirv.ConstantPipeStorage { i32 8, i32 4, i32 32 }
@port = addrspace(1) global %port { ptr addrspace(1) @shape }, !io_pipe_id !{i32 6}

define spir_func void @receive(target("spirv.Pipe", 0) %pipe, ptr addrspace(4) %packet) {
  call spir_func void @__read_pipe_2_bl(target("spirv.Pipe", 0) %pipe, ptr addrspace(4) %packet, i32 8, i32 4)
  ret void
}
declare spir_func void @__read_pipe_2_bl(target("spirv.Pipe", 0), ptr addrspace(4), i32, i32)
