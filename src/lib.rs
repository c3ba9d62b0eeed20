//! Translates LLVM IR to SPIR-V and back.
//!
//! Bytes go in and bytes come out: [`from_llvm`] takes bitcode or text of any LLVM up to 23, and
//! [`from_spirv`] takes SPIR-V. [`link`] makes one program of several of either.
//! Each writes any [`Format`], steered by [`Options`]. [`to_rspirv`] and [`from_rspirv`] give and take rspirv's types,
//! and `to_inkwell` and `from_inkwell` inkwell's.
//!
//! ```
//! # #[cfg(feature = "llvm")] {
//! use llvm_spirv_rs::{Format, Options, from_llvm, from_spirv};
//!
//! let source = r#"
//!     target triple = "spir64"
//!     define spir_kernel void @answer(ptr addrspace(1) %out) {
//!       store i32 42, ptr addrspace(1) %out
//!       ret void
//!     }"#;
//! let options = Options::default();
//! let spirv = from_llvm(source.as_bytes(), Format::Spirv, &options)?;
//! let text = from_spirv(&spirv.bytes, Format::LlvmText, &options)?;
//! assert!(String::from_utf8_lossy(&text.bytes).contains("store i32 42"));
//! # }
//! # Ok::<(), llvm_spirv_rs::Error>(())
//! ```
//!
//! The functions print nothing, never exit, report every failure as an [`Error`], and may be called
//! from many threads at once.
//!
//! Without the default feature `llvm` no LLVM is linked. All else works, but for LLVM text and bitcode older than 14.
//! The feature `inkwell` then keeps the functions for its types, with whichever release your own inkwell has chosen.

#![deny(unsafe_code)]

mod error;
mod foreign;
#[cfg(fuzzing)]
pub mod fuzzing;
mod grammar;
mod ir;
mod link;
mod llvm;
mod mapping;
mod opencl_c;
mod options;
mod passes;
mod pipeline;
mod spirv;
mod translate;

pub use crate::spirv::kernels::{Access, Argument, ArgumentKind, Kernel, Space};
pub use crate::spirv::summary::{SpecConstant, Summary};
pub use crate::spirv::variants::Device;
pub use error::{Error, ErrorKind};
pub use options::{BuiltinFormat, DebugInfoSet, FpContract, Options, SpirvVersion, TargetEnv};
#[cfg(feature = "inkwell")]
pub use translate::with_inkwell::{from_inkwell, inkwell_to_rspirv, to_inkwell};
pub use translate::with_rspirv::{from_rspirv, to_rspirv};
pub use translate::{
    Built, Format, Input, Output, from_llvm, from_spirv, link, regularize, select_variants, summarize,
};

#[cfg(feature = "inkwell")]
pub use inkwell;
pub use rspirv;

/// Has rustdoc run the manual's examples.
#[cfg(all(doctest, feature = "llvm"))]
#[doc = include_str!("../docs/library.md")]
struct Manual;

/// The SPIR-V extensions that [`Options::extensions`] may hold, in alphabetical order: the name, and what it is for.
pub fn extensions() -> impl Iterator<Item = (&'static str, &'static str)> {
    let names = |extension: &grammar::Extension| {
        let summary = extension.summary();
        [Some(extension.name()), extension.new_name()].into_iter().flatten().map(move |name| (name, summary))
    };
    grammar::Extension::ALL.iter().flat_map(names).collect::<std::collections::BTreeMap<_, _>>().into_iter()
}
