//! OpenCL C built-ins and their SPIR-V instructions.
