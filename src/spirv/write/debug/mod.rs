//! Debug information.

use super::Writer;
use crate::error::Result;
use crate::ir::{BlockId, Body, FunctionId, InstId};

#[derive(Default)]
pub(super) struct State {}

impl Writer<'_> {
    /// Once, after the variables and before any body.
    pub(super) fn debug_declarations(&mut self) -> Result<()> {
        Ok(())
    }

    /// After a definition's parameters.
    pub(super) fn debug_begin_function(&mut self, _function: FunctionId, _body: &Body) -> Result<()> {
        Ok(())
    }

    /// After a block's label.
    pub(super) fn debug_begin_block(&mut self, _body: &Body, _block: BlockId) -> Result<()> {
        Ok(())
    }

    /// Before each instruction, and before any loop merge that belongs to it.
    pub(super) fn debug_before(&mut self, _body: &Body, _inst: InstId) -> Result<()> {
        Ok(())
    }

    /// Once, after all bodies.
    pub(super) fn debug_finish(&mut self) -> Result<()> {
        Ok(())
    }
}
