//! Reading and writing SPIR-V.

pub mod read;
pub mod write;
