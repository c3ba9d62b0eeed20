//! Reading and writing LLVM IR.

mod bitcode;
pub mod read;
#[cfg(feature = "llvm")]
pub mod text;
pub mod write;

/// The releases whose bitcode is read and written without LLVM. Later ones are read as far as they say nothing new.
const OLDEST_RELEASE: u32 = 14;
const NEWEST_RELEASE: u32 = 23;
