//! LLVM bitcode or text to IR. The only code that calls LLVM.

use crate::error::{Result, bail};
use crate::ir::{Context, Module};
use crate::options::Options;

pub fn read<'cx>(_cx: &'cx Context, _input: &[u8], _options: &Options) -> Result<Module<'cx>> {
    bail!(Unsupported, "not built yet")
}
