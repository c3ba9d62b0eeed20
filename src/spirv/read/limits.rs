//! Applies the limits of `ir::limits` to SPIR-V's definitions, which can be measured before they are understood.

use spirv::Op as Code;

use super::Id;
use crate::error::{ErrorKind, Result};
use crate::grammar::OperandKind;
use crate::ir::limits::Extent;
use crate::spirv::words::{Binary, Instructions, RawInstruction};

/// SPIR-V's own limit on the id bound. A module of more words may have as many ids as words.
pub const ID_BOUND: usize = 0x3F_FFFF;

/// The size of each definition at module scope, by id.
#[derive(Default)]
pub struct Extents {
    known: Vec<Extent>,
    /// How many definitions are waiting for one that they refer forward to.
    pub waiting: u32,
}

impl Extents {
    /// Works out the size of a type or a constant from those of its operands.
    pub(super) fn measure(&mut self, words: &[u32], id: Id, raw: RawInstruction, kind: ErrorKind) -> Result<()> {
        let operands = raw.operands()?.map_while(Result::ok).filter(|operand| operand.kind == OperandKind::IdRef);
        let parts = operands.map(|operand| operand.value).chain(continuations(words, raw).flatten().copied());
        let extents = parts.map(|part| self.known.get(part as usize).copied().unwrap_or_default());
        let mut extent = extents.fold(Extent::LEAF, Extent::holding);
        match Code::from_u32(raw.opcode) {
            // These are written by name.
            Some(Code::TypeStruct) => extent.parts = 1,
            Some(Code::Variable | Code::UntypedVariableKHR) => return Ok(()),
            Some(Code::TypePointer) if extent.parts == 2 => extent.depth = 2,
            _ => {}
        }
        if self.known.len() <= id as usize {
            self.known.resize(id as usize + 1, Extent::default());
        }
        self.known[id as usize] = extent.check(kind)?;
        Ok(())
    }
}

/// Refuses a module of our own that could not be read back: pointees and casts can take it past what its input had.
pub fn check_written(binary: &Binary) -> Result<()> {
    let mut extents = Extents::default();
    for raw in binary.instructions().map_while(Result::ok).take_while(|raw| raw.opcode != Code::Function as u32) {
        if raw.opcode != Code::ExtInst as u32
            && let Some(id) = raw.result()?
        {
            extents.measure(binary.words(), id, raw, ErrorKind::InvalidLlvmModule)?;
        }
    }
    Ok(())
}

/// The operands of the `SPV_INTEL_long_composites` instructions that follow this one.
pub(super) fn continuations<'a>(words: &'a [u32], raw: RawInstruction) -> impl Iterator<Item = &'a [u32]> + use<'a> {
    Instructions::at(words, raw.offset).map_while(Result::ok).skip(1).map_while(|next| {
        match Code::from_u32(next.opcode)? {
            Code::TypeStructContinuedINTEL
            | Code::ConstantCompositeContinuedINTEL
            | Code::SpecConstantCompositeContinuedINTEL
            | Code::CompositeConstructContinuedINTEL => Some(next.words),
            _ => None,
        }
    })
}
