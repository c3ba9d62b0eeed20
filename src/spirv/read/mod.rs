//! SPIR-V words to IR.

use crate::error::{Result, bail};
use crate::ir::{Context, Module};
use crate::options::Options;

pub fn read<'cx>(_cx: &'cx Context, _words: &[u32], _options: &Options) -> Result<Module<'cx>> {
    bail!(Unsupported, "not built yet")
}
