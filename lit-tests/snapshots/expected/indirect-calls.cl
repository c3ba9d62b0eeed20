FunctionPointers: Can't translate function pointer:
 the pointer of an indirect call may come from outside the module, through the variable @handler
  in function @dispatch
  at %result = call spir_func i32 %target(i8 signext -3)
