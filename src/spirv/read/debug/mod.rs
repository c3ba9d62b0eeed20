//! Debug information.

use super::Reader;
use crate::error::Result;
use crate::ir::FunctionId;
use crate::spirv::words::RawInstruction;

#[derive(Default)]
pub struct State {}

impl Reader<'_, '_> {
    /// `OpSource`, `OpSourceContinued`, `OpModuleProcessed`, `OpLine` and `OpNoLine` outside functions.
    pub(super) fn debug_module_instruction(&mut self, _raw: RawInstruction) -> Result<()> {
        Ok(())
    }

    /// Types, constants, variables and the declarations of functions now exist.
    pub(super) fn debug_declarations(&mut self) -> Result<()> {
        Ok(())
    }

    /// `OpLine`, `OpNoLine` and the instructions of debug sets in a function, perhaps between its blocks.
    pub(super) fn debug_in_function(&mut self, _raw: RawInstruction) -> Result<()> {
        Ok(())
    }

    pub(super) fn debug_end_block(&mut self) {}

    /// The body is complete, and still in the frame.
    pub(super) fn debug_end_function(&mut self, _function: FunctionId) -> Result<()> {
        Ok(())
    }

    pub(super) fn debug_finish(&mut self) -> Result<()> {
        if !self.debug_ids.is_empty() {
            self.module.warnings.push("debug information is dropped".to_owned());
        }
        Ok(())
    }
}
