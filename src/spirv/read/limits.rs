//! Bounds that keep a hostile module from exhausting the stack or the memory, here or in a writer.

use spirv::Op as Code;

use super::{Id, Reader};
use crate::error::{Result, bail};
use crate::grammar::OperandKind;
use crate::spirv::words::RawInstruction;

/// SPIR-V's own limit on the id bound. A module of more words may have as many ids as words.
pub const ID_BOUND: usize = 0x3F_FFFF;
/// How deeply types and constants may nest.
pub const NESTING: u32 = 255;
/// How many parts a type or a constant may have when it is written out in full.
const PARTS: u32 = 1 << 26;
/// The most bits in an integer, and the most lanes in a vector.
pub const WIDTH: u32 = 1 << 16;

/// The size of each definition at module scope, by id.
#[derive(Default)]
pub struct Extents {
    known: Vec<Extent>,
    /// How many definitions are waiting for one that they refer forward to.
    pub waiting: u32,
}

#[derive(Clone, Copy, Default)]
struct Extent {
    depth: u32,
    parts: u32,
}

impl Reader<'_, '_> {
    /// Works out the size of a type or a constant from those of its operands.
    pub(super) fn measure(&mut self, id: Id, raw: RawInstruction) -> Result<()> {
        let mut extent = Extent { depth: 1, parts: 1 };
        let continued = self.continuations(raw).flatten().copied();
        let operands = raw.operands()?.map_while(Result::ok).filter(|operand| operand.kind == OperandKind::IdRef);
        for operand in operands.map(|operand| operand.value).chain(continued) {
            let inner = self.extents.known.get(operand as usize).copied().unwrap_or_default();
            extent =
                Extent { depth: extent.depth.max(inner.depth + 1), parts: extent.parts.saturating_add(inner.parts) };
        }
        match Code::from_u32(raw.opcode) {
            // These are written by name.
            Some(Code::TypeStruct) => extent.parts = 1,
            Some(Code::Variable | Code::UntypedVariableKHR) => return Ok(()),
            // Only nesting by value is limited: a chain of structs that point to each other may be of any length.
            Some(Code::TypePointer) if extent.parts == 2 => extent.depth = 2,
            _ => {}
        }
        check_nesting(extent.depth)?;
        if extent.parts > PARTS {
            bail!(InvalidModule, "a type or a constant has more parts than the limit of {PARTS}");
        }
        if self.extents.known.len() <= id as usize {
            self.extents.known.resize(id as usize + 1, Extent::default());
        }
        self.extents.known[id as usize] = extent;
        Ok(())
    }
}

pub fn check_nesting(depth: u32) -> Result<()> {
    if depth > NESTING {
        bail!(InvalidModule, "types or constants are nested more deeply than the limit of {NESTING}");
    }
    Ok(())
}
