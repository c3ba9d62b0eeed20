// Clang 15 makes null handles from integers, and compares handles as pointers.
// RUN: clang-15 -x cl -cl-std=CL2.0 --target=spir64 -O0 -emit-llvm -c %s -o %t.bc
// RUN: llvm-spirv %t.bc -o %t.spv
// RUN: spirv-dis %t.spv | FileCheck %s
// RUN: %if opencl %{ %run %t.spv compare --spirv-only --device-queue i32[5] | FileCheck %s --check-prefix=RESULT %}

// CHECK-DAG: OpConstantNull %DeviceEvent
// CHECK-DAG: OpConstantNull %ReserveId
// The last value is left open: Intel's runtime takes the null reservation for a valid one.
// RESULT: arg0: 1 0 0 0 {{[01]}}
kernel void compare(global int *out) {
  clk_event_t none = CLK_NULL_EVENT, made = create_user_event();
  out[0] = none == CLK_NULL_EVENT;
  out[1] = made == none;
  out[2] = get_default_queue() == CLK_NULL_QUEUE;
  out[3] = is_valid_event(none);
  out[4] = is_valid_reserve_id(CLK_NULL_RESERVE_ID);
  set_user_event_status(made, CL_COMPLETE);
  release_event(made);
}
