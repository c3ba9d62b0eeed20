//! Debug nodes and debug records.

use super::Importer;
use super::ffi::*;
use crate::error::Result;
use crate::ir::*;

impl Importer<'_, '_> {
    /// The contents of a `DI*` node, a `DILocation` included.
    pub(super) fn debug_node(&mut self, _node: LLVMMetadataRef) -> Result<Metadata> {
        Ok(Metadata::Tuple { operands: Box::default(), distinct: false })
    }

    /// Appends the debug records that precede an instruction.
    pub(super) fn debug_records(&mut self, _instruction: LLVMValueRef, _insts: &mut Vec<Inst>) -> Result<()> {
        Ok(())
    }
}
