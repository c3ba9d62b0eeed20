a call of __spirv_CooperativeMatrixLoadKHR_RPU3AS143__spirv_CooperativeMatrixKHR__float_3_8_8_2 cannot be written as OpenCL C
  in function @f
  at %matrix = call spir_func target("spirv.CooperativeMatrixKHR", float, 3, 8, 8, 2) @_Z85__spirv_CooperativeMatrixLoadKHR_RPU3AS143__spirv_CooperativeMatrixKHR__float_3_8_8_2PU3AS1fii(ptr addrspace(1) %p, i32 0, i32 8) #0
