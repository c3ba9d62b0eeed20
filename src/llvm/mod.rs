//! Reading and writing LLVM IR.

#[allow(dead_code)]
mod bitcode;
#[cfg(feature = "llvm")]
pub mod read;
pub mod write;
