//! LLVM's annotation intrinsics to decorations, and back.

use crate::error::Result;
use crate::ir::Module;
use crate::options::Options;

pub fn lower(_module: &mut Module, _options: &Options) -> Result<()> {
    Ok(())
}

pub fn raise(_module: &mut Module, _options: &Options) -> Result<()> {
    Ok(())
}
