a pipe cannot be written as OpenCL C
  in function @pipes
