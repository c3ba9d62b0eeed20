target triple = "spir64"

declare i32 @_Z23intel_sub_group_shuffleij(i32, i32)
declare i32 @_Z11bit_reversei(i32)

define spir_kernel void @both(i32 %value) {
  %first = call i32 @_Z23intel_sub_group_shuffleij(i32 %value, i32 0)
  %second = call i32 @_Z11bit_reversei(i32 %first)
  ret void
}
