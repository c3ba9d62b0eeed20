an indirect call cannot be written as OpenCL C
  in function @dispatch
  at %result = call spir_func i32 %target(i8 signext -3)
