//! The words of each part of a module.

use spirv::Op;

use super::Words;
use crate::error::{Result, bail};
use crate::grammar;
use crate::spirv::words::{MAX_INSTRUCTION_WORDS, first_word, push_string};

/// In the order of the module.
#[derive(Default)]
pub(super) struct Sections {
    pub imports: Section,
    pub entry_points: Section,
    pub execution_modes: Section,
    pub strings: Section,
    pub processes: Section,
    /// The domains, scopes and lists of `SPV_INTEL_memory_access_aliasing`.
    pub aliasing: Section,
    pub decorations: Section,
    /// The five that follow are one section to SPIR-V. Its parts are those of the Khronos translator.
    pub forward_pointers: Section,
    pub int_types: Section,
    pub int_constants: Section,
    pub types: Section,
    /// Other constants, and variables.
    pub values: Section,
    /// The instructions of a debug set at module scope.
    pub debug_info: Section,
    /// Extended instructions at module scope.
    pub non_semantic: Section,
    /// Functions, in the order of their writing.
    pub code: Section,
}

#[derive(Default)]
pub(super) struct Section(pub Vec<u32>);

impl Section {
    #[inline]
    pub fn emit(&mut self, op: Op, operands: &[u32]) -> Result<()> {
        self.emit_raw(op as u32, operands)
    }

    #[inline]
    pub fn emit_raw(&mut self, opcode: u32, operands: &[u32]) -> Result<()> {
        let Ok(first) = first_word(opcode, operands.len()) else {
            let name = grammar::instruction(opcode).map_or("", |instruction| instruction.name);
            bail!(InvalidWordCount, "Op{name} would have {} words, which is over the limit", operands.len() + 1)
        };
        self.0.push(first);
        self.0.extend_from_slice(operands);
        Ok(())
    }

    pub fn emit_with_text(&mut self, op: Op, before: &[u32], text: &str, after: &[u32]) -> Result<()> {
        let mut operands = Words::from_slice(before);
        push_text(&mut operands, text)?;
        operands.extend_from_slice(after);
        self.emit(op, &operands)
    }

    /// As much of a name as `OpName` can hold. A name carries no meaning, so none is refused.
    pub fn emit_name(&mut self, id: u32, name: &str) -> Result<()> {
        const MAX_BYTES: usize = (MAX_INSTRUCTION_WORDS - 2) * 4 - 1;
        let mut length = name.find('\0').unwrap_or(name.len()).min(MAX_BYTES);
        while !name.is_char_boundary(length) {
            length -= 1;
        }
        self.0.extend([first_word(Op::Name as u32, length / 4 + 2)?, id]);
        push_string(&mut self.0, &name.as_bytes()[..length]);
        Ok(())
    }

    /// Writes the operands that do not fit the instruction into instructions of `continuation`.
    pub fn emit_continued(&mut self, opcode: u32, continuation: Op, operands: &[u32]) -> Result<()> {
        let mut opcodes = std::iter::once(opcode).chain(std::iter::repeat(continuation as u32));
        operands
            .chunks(MAX_INSTRUCTION_WORDS - 1)
            .zip(&mut opcodes)
            .try_for_each(|(part, opcode)| self.emit_raw(opcode, part))
    }
}

pub(super) fn push_text(operands: &mut Words, text: &str) -> Result<()> {
    if text.contains('\0') {
        bail!(InvalidLlvmModule, "the string {text:?} holds a NUL, which would end a SPIR-V string");
    }
    let mut words = Vec::new();
    push_string(&mut words, text.as_bytes());
    operands.extend_from_slice(&words);
    Ok(())
}
