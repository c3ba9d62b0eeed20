//! Reading and writing SPIR-V.

pub mod dr;
pub mod kernels;
pub mod read;
pub mod summary;
pub mod text;
pub mod variants;
pub mod words;
pub mod write;
