//! Runs the rewrites that extensions bring.

use crate::error::Result;
use crate::ir::Module;
use crate::options::Options;

pub fn lower(_module: &mut Module, _options: &Options) -> Result<()> {
    Ok(())
}

pub fn raise(_module: &mut Module, _options: &Options) -> Result<()> {
    Ok(())
}
