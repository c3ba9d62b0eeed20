//! Reading and writing LLVM IR.

#[allow(dead_code)]
mod bitcode;
#[cfg(feature = "llvm")]
pub mod read;
#[cfg(feature = "llvm")]
pub mod text;
pub mod write;
