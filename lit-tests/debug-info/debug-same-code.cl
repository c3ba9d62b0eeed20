// The instructions of a module are the same with and without its debug information.

// DEFINE: %{level} =
// DEFINE: %{set} =
// DEFINE: %{prepare} = %clang_cl %{level} -g %s -o %t.bc && opt -strip-debug %t.bc -o %t.bare.bc \
// DEFINE:   && llvm-spirv %t.bare.bc -o %t.spv && spirv-dis %t.spv | python3 %S/Inputs/code_only.py > %t.bare \
// DEFINE:   && FileCheck %s < %t.bare
// DEFINE: %{compare} = llvm-spirv %t.bc --spirv-debug-info-version=%{set} -o %t.spv && spirv-dis %t.spv -o %t.asm \
// DEFINE:   && grep -q DebugLocalVariable %t.asm && python3 %S/Inputs/code_only.py < %t.asm | diff %t.bare -

// REDEFINE: %{level} = -O0
// Needs a current spirv-val.
// RUN: %{prepare}
// REDEFINE: %{set} = ocl-100
// RUN: %{compare}
// REDEFINE: %{set} = nonsemantic-shader-100
// RUN: %{compare}

// REDEFINE: %{level} = -O2
// RUN: %{prepare}
// RUN: %{compare}
// REDEFINE: %{set} = ocl-100
// RUN: %{compare}

// CHECK: OpFunction
// CHECK: OpAtomicIAdd
// CHECK: OpFunctionEnd

typedef struct {
  float4 position;
  int weights[5];
} Particle;

static uint turn(uint bits, uint by) { return bits << by | bits >> (32 - by); }

kernel void step(global Particle *particles, global int *total, int count) {
  size_t id = get_global_id(0);
  Particle own = particles[id];
  int table[8] = {3, 1, 4, 1, 5, 9, 2, 6};
  uint hash = 0;
  for (int i = 0; i < count; i++) {
    bool odd = i & 1;
    own.weights[i % 5] += odd ? table[i & 7] : -1;
    hash = turn(hash ^ own.weights[0], 7);
    own.position = fma(own.position, 0.5f, particles[i].position);
  }
  particles[id] = own;
  atomic_add(total, hash);
}
