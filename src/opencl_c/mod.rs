//! IR to OpenCL C.

use crate::error::{Result, bail};
use crate::ir::Module;
use crate::options::Options;

pub fn write(_module: &mut Module, _options: &Options) -> Result<String> {
    bail!(Unsupported, "not built yet")
}
