//! Reading and writing LLVM IR.

#[cfg(feature = "llvm")]
pub mod read;
pub mod write;
