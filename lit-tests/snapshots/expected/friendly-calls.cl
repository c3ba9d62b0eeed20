a call of __spirv_UMulExtended cannot be written as OpenCL C
  in function @calls
  at call spir_func void @_Z20__spirv_UMulExtendedii(ptr sret(%pair) %out, i32 %n, i32 42) #0
