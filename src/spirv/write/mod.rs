//! IR to SPIR-V words.

use crate::error::{Result, bail};
use crate::ir::Module;
use crate::options::Options;

pub fn write(_module: &mut Module, _options: &Options) -> Result<Vec<u32>> {
    bail!(Unsupported, "not built yet")
}
