; A sequence of tasks. spirv-val lets no such instruction name a function.
; RUN: env NO_SPIRV_VAL=1 llvm-spirv %s --spirv-ext=+SPV_INTEL_task_sequence -o %t.spv
; RUN: llvm-spirv -to-text %t.spv -o - | FileCheck %s --check-prefix=SPIRV
; RUN: llvm-spirv -r %t.spv -o - | llvm-dis | FileCheck %s --check-prefix=LLVM
; RUN: sed "s/i32 1, i32 8/i32 5, i32 8/" %s | expect-status 14 llvm-spirv-rs --spirv-ext=+all -o %t.refused | FileCheck %s --check-prefix=REFUSED

target triple = "spir64-unknown-unknown"

; REFUSED: ClusterMode valid values are -1, 0, 1.

; SPIRV: Name [[#TWICE:]] "twice"
; SPIRV: TaskSequenceCreateINTEL [[#]] [[#TASKS:]] [[#TWICE]] 2 1 8 4
; SPIRV: TaskSequenceAsyncINTEL [[#TASKS]]
; SPIRV: TaskSequenceGetINTEL [[#]] [[#]] [[#TASKS]]

; LLVM: %tasks = call {{.*}}__spirv_TaskSequenceCreateINTEL{{.*}}(ptr @twice, i32 2, i32 1, i32 8, i32 4)
; LLVM: call {{.*}}__spirv_TaskSequenceAsyncINTEL{{.*}} %tasks, i32 21)
; LLVM: %result = call spir_func i32 {{.*}}__spirv_TaskSequenceGetINTEL

define spir_func i32 @twice(i32 %x) {
  %sum = add i32 %x, %x
  ret i32 %sum
}

define spir_func i32 @run() {
  %tasks = call spir_func target("spirv.TaskSequenceINTEL") @__spirv_TaskSequenceCreateINTEL(ptr @twice, i32 2, i32 1, i32 8, i32 4)
  call spir_func void @__spirv_TaskSequenceAsyncINTEL(target("spirv.TaskSequenceINTEL") %tasks, i32 21)
  %result = call spir_func i32 @__spirv_TaskSequenceGetINTEL(target("spirv.TaskSequenceINTEL") %tasks)
  ret i32 %result
}
declare spir_func target("spirv.TaskSequenceINTEL") @__spirv_TaskSequenceCreateINTEL(ptr, i32, i32, i32, i32)
declare spir_func void @__spirv_TaskSequenceAsyncINTEL(target("spirv.TaskSequenceINTEL"), i32)
declare spir_func i32 @__spirv_TaskSequenceGetINTEL(target("spirv.TaskSequenceINTEL"))
