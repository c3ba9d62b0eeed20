; SPIR 1.2 has samplers as integers: parameters, variables and literals.

; RUN: llvm-spirv %s -o - | spirv-dis | FileCheck %s

target triple = "spir64"

; CHECK-DAG: %[[SAMPLER:[^ ]+]] = OpTypeSampler
; CHECK-DAG: %[[NEAREST:[^ ]+]] = OpConstantSampler %[[SAMPLER]] ClampToEdge 0 Nearest
; CHECK-DAG: %[[LINEAR:[^ ]+]] = OpConstantSampler %[[SAMPLER]] None 1 Linear
@linear = internal addrspace(2) constant i32 33

; CHECK: %sampler = OpFunctionParameter %[[SAMPLER]]
; CHECK: %loaded = OpLoad %[[SAMPLER]] %slot
; CHECK: OpSampledImage %{{.*}} %image %loaded
define spir_func void @sample(target("spirv.Image", void, 0, 0, 0, 0, 0, 0, 0) %image, i32 %sampler) {
  %slot = alloca i32
  store i32 %sampler, ptr %slot
  %loaded = load i32, ptr %slot
  call spir_func <4 x float> @_Z11read_imagef14ocl_image1d_ro11ocl_samplerf(target("spirv.Image", void, 0, 0, 0, 0, 0, 0, 0) %image, i32 %loaded, float 0.0)
  ret void
}

; CHECK: OpFunctionCall %void %sample %{{.*}} %[[NEAREST]]
; CHECK: OpFunctionCall %void %sample %{{.*}} %[[LINEAR]]
define spir_func void @caller(target("spirv.Image", void, 0, 0, 0, 0, 0, 0, 0) %picture) {
  call spir_func void @sample(target("spirv.Image", void, 0, 0, 0, 0, 0, 0, 0) %picture, i32 18)
  %linear = load i32, ptr addrspace(2) @linear
  call spir_func void @sample(target("spirv.Image", void, 0, 0, 0, 0, 0, 0, 0) %picture, i32 %linear)
  ret void
}

declare spir_func <4 x float> @_Z11read_imagef14ocl_image1d_ro11ocl_samplerf(target("spirv.Image", void, 0, 0, 0, 0, 0, 0, 0), i32, float)
