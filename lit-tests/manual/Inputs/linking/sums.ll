target triple = "spir64"

define internal void @precise_sum(ptr addrspace(1) %to) {
  %sum = load fp128, ptr addrspace(1) %to
  ret void
}

define spir_kernel void @total(ptr addrspace(1) %to) {
  call void @precise_sum(ptr addrspace(1) %to)
  ret void
}

define spir_kernel void @mean(ptr addrspace(1) %to) {
  call void @precise_sum(ptr addrspace(1) %to)
  ret void
}

declare i32 @_Z23intel_sub_group_shuffleij(i32, i32)

define spir_kernel void @scan(i32 %value) {
  %first = call i32 @_Z23intel_sub_group_shuffleij(i32 %value, i32 0)
  ret void
}
