a global constructor cannot be written as OpenCL C
  in function @set_up
