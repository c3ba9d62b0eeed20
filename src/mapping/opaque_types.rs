//! LLVM's target types and their SPIR-V instructions.
