//! IR to LLVM bitcode and text, in the oldest form that can express the module.
//!
//! `dialect` picks that form and `intrinsics` rewrites calls in it. The other files fill in the records that
//! `llvm::bitcode` describes.

mod abbreviations;
mod attributes;
mod constants;
mod debug;
mod debug_calls;
mod dialect;
mod first_mentions;
mod function;
mod intrinsics;
mod metadata;
mod module;
mod numbering;
mod pointees;
mod types;

use crate::error::Result;
use crate::ir::{Module, print};
use crate::options::Options;

pub use dialect::lacks_required_pointees;

pub fn bitcode(module: &mut Module, options: &Options) -> Result<Vec<u8>> {
    let dialect = dialect::conform(module, options)?;
    module::write(module, &dialect)
}

pub fn text(module: &mut Module, options: &Options) -> Result<String> {
    let dialect = dialect::conform(module, options)?;
    // The printer can print anything, so the bitcode writer is asked what LLVM has no form for.
    module::write(module, &dialect)?;
    attributes::drop_unknown(module);
    Ok(print::module(module, &dialect))
}
