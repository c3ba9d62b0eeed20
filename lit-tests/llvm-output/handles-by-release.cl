// Images and their like have the form that the Khronos translator of the chosen release gives them.

// RUN: %clang_cl %s -o %t.bc
// RUN: llvm-spirv %t.bc -o %t.spv
// RUN: llvm-spirv -r --llvm-version 19 %t.spv -o - | llvm-dis-19 | FileCheck %s --check-prefix=POINTERS --implicit-check-not='target('
// RUN: llvm-spirv -r -S --llvm-version 21 %t.spv -o - | FileCheck %s --check-prefix=POINTERS --implicit-check-not='target('
// RUN: llvm-spirv-rs -r -S --llvm-version 16 --spirv-target-env=SPV-IR %t.spv -o - | FileCheck %s --check-prefix=POINTERS
// RUN: llvm-spirv-rs -r -S --llvm-version 19 --spirv-target-env=SPV-IR %t.spv -o - | FileCheck %s --check-prefix=TYPES
// RUN: llvm-spirv-rs -r -S --llvm-version 22 %t.spv -o - | FileCheck %s --check-prefix=TYPES
// RUN: %if khronos %{ %khronos -r %t.spv -o - | llvm-dis | FileCheck %s --check-prefix=POINTERS %}

// POINTERS: define spir_kernel void @all(ptr addrspace(1) %{{[^,]*}}, ptr addrspace(2) %{{[^,]*}}, ptr addrspace(1) %{{[^,]*}}, ptr %
// TYPES: define spir_kernel void @all(target("spirv.Image", {{.*}}, target("spirv.Sampler") {{.*}}, target("spirv.Pipe", 0) {{.*}}, target("spirv.Queue")

kernel void all(read_only image2d_t image, sampler_t sampler, read_only pipe int packets, queue_t queue, global float4 *out) {
  *out = read_imagef(image, sampler, (int2)0);
  commit_read_pipe(packets, reserve_read_pipe(packets, 1));
  clk_event_t event = create_user_event();
  enqueue_marker(queue, 1, &event, 0);
}
