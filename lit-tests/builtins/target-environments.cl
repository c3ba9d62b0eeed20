// The names that one module's built-ins get in each environment.

// RUN: %clang_cl -O1 %s -o %t.bc
// RUN: llvm-spirv %t.bc -o %t.spv
// RUN: llvm-spirv -r %t.spv -o - | llvm-dis | FileCheck %s --check-prefixes=OPENCL,CL12
// RUN: llvm-spirv -r --spirv-target-env=CL2.0 %t.spv -o - | llvm-dis | FileCheck %s --check-prefixes=OPENCL,CL20
// RUN: llvm-spirv -r --spirv-target-env=SPV-IR %t.spv -o - | llvm-dis | FileCheck %s --check-prefix=FRIENDLY
// RUN: llvm-spirv -r --spirv-builtin-format=global %t.spv -o - | llvm-dis | FileCheck %s --check-prefix=GLOBAL

void names(global uint *counter, global float *data) {
  // OPENCL: call spir_func i64 @_Z12get_local_idj(i32 1)
  // FRIENDLY: call spir_func i64 @_Z32__spirv_BuiltInLocalInvocationIdi(i32 1)
  // GLOBAL: load <3 x i64>, ptr addrspace(7) @__spirv_BuiltInLocalInvocationId
  size_t id = get_local_id(1);

  // OPENCL: @_Z6vload2mPU3AS4Kf(i64
  // FRIENDLY: @_Z26__spirv_ocl_vloadn_Rfloat2mPU3AS4Kfi(i64 {{.*}}, i32 2)
  float2 pair = vload2(id, data);

  // OPENCL: @_Z21convert_uint2_sat_rtpDv2_f(
  // FRIENDLY: @_Z34__spirv_ConvertFToU_Ruint2_sat_rtpDv2_f(
  uint2 rounded = convert_uint2_sat_rtp(pair);

  // CL12: @_Z10atomic_maxPU3AS1Vjj(
  // CL20: @_Z25atomic_fetch_max_explicitPU3AS4VU7_Atomicjj12memory_order12memory_scope({{.*}}, i32 0, i32 2)
  // FRIENDLY: @_Z18__spirv_AtomicUMaxPU3AS1jiij({{.*}}, i32 1, i32 512,
  atomic_max(counter, rounded.x);

  // OPENCL: @_Z22atomic_work_item_fencej12memory_order12memory_scope(i32 2, i32 3, i32 2)
  // FRIENDLY: @_Z21__spirv_MemoryBarrierii(i32 1, i32 516)
  atomic_work_item_fence(CLK_GLOBAL_MEM_FENCE, memory_order_release, memory_scope_device);

  // OPENCL: @_Z17sub_group_barrierj12memory_scope(i32 1, i32 1)
  // FRIENDLY: @_Z22__spirv_ControlBarrieriii(i32 3, i32 2, i32 272)
  sub_group_barrier(CLK_LOCAL_MEM_FENCE);
}
