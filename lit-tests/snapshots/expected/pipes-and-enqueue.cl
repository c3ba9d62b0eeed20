a pipe cannot be written as OpenCL C
  in function @pipes
a kernel argument of type ptr addrspace(4) cannot be written as OpenCL C
  in function @__enqueue_block_invoke_kernel
  affects the kernels __enqueue_block_invoke_kernel, __enqueue_block_invoke_2_kernel
a call of ndrange_1D cannot be written as OpenCL C
  in function @enqueue
  at call spir_func void @_Z10ndrange_1Dmmm(ptr sret(%struct.ndrange_t) %2, i64 3, i64 64, i64 16) #0
