//! IR to LLVM bitcode and text.

use crate::error::{Result, bail};
use crate::ir::Module;
use crate::options::Options;

pub fn bitcode(_module: &mut Module, _options: &Options) -> Result<Vec<u8>> {
    bail!(Unsupported, "not built yet")
}

pub fn text(_module: &mut Module, _options: &Options) -> Result<String> {
    bail!(Unsupported, "not built yet")
}
