//! Rewrites what SPIR-V cannot say into what it can.

use crate::error::Result;
use crate::ir::Module;
use crate::options::Options;

pub fn run(_module: &mut Module, _options: &Options) -> Result<()> {
    Ok(())
}
