//! Translates LLVM IR to SPIR-V and back.
#![allow(dead_code, unused_imports)]

mod error;
mod ir;
mod llvm;
mod mapping;
mod opencl_c;
mod options;
mod passes;
mod pipeline;
mod spirv;

pub use error::{Error, ErrorKind};
pub use options::{BuiltinFormat, DebugInfoSet, FpContract, Options, SpirvVersion, TargetEnv};
