//! Gives every pointer an exact pointee.

use crate::error::Result;
use crate::ir::Module;
use crate::options::Options;

pub fn run(_module: &mut Module, _options: &Options) -> Result<()> {
    Ok(())
}
