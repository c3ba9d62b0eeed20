//! Words to rspirv's data representation, and back.
//!
//! rspirv's own parser and loader refuse much of what kernels hold, such as debug information and `OpExecutionModeId`,
//! and its assembler checks nothing. So our grammar splits the words, and each assembled instruction is checked.

mod assemble;
mod build;
mod decode;

pub use assemble::assemble;
pub use build::build;
