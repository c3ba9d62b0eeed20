//! Text forms of SPIR-V, converted to and from words without building the IR.
//!
//! The `.spt` form is the Khronos translator's own: the five header words, then one instruction a
//! line as its word count, its name and its operands. Most operands are decimal words.

mod assemble;
mod assembly;
mod lexer;
mod parse;
mod print;
mod sections;

use rustc_hash::FxHashMap;
use spirv::Op;

use super::words::split_string;
use crate::grammar::{self, ExtInstSet, OperandKind};

pub use assembly::disassemble;
pub use parse::{is_text, parse};
pub use print::print;

/// What `.spt` puts before the name of each `NonSemantic.AuxData` instruction.
const AUX_DATA_PREFIX: &str = "NonSemanticAuxData";
/// What `.spt` calls the decoration `ConditionalINTEL`.
const CONDITIONAL_DECORATION: &str = "DecorationConditionalINTEL";

/// Whether `.spt` spells out operands of this kind.
fn is_named(kind: OperandKind) -> bool {
    use OperandKind as Kind;
    matches!(
        kind,
        Kind::Capability
            | Kind::Decoration
            | Kind::LinkageType
            | Kind::HostAccessQualifier
            | Kind::InitializationModeQualifier
    )
}

/// Whether this word, counted from the result type, is a literal that holds a comparison's opcode.
fn is_comparison(opcode: u32, position: usize) -> bool {
    opcode == Op::SpecConstantArchitectureINTEL as u32 && position == 4
}

/// The extended instruction sets that a module has imported so far, by id.
#[derive(Default)]
struct Imports(FxHashMap<u32, ExtInstSet>);

impl Imports {
    /// Takes note of an instruction if it imports a known set.
    fn record(&mut self, opcode: u32, operands: &[u32]) {
        if opcode == Op::ExtInstImport as u32
            && let [id, name @ ..] = operands
            && let Ok((name, _)) = split_string(name)
            && let Some(set) = ExtInstSet::named(&String::from_utf8_lossy(&name))
        {
            self.0.insert(*id, set);
        }
    }

    /// The set that the operands of an `OpExtInst` name.
    fn set_of(&self, operands: &[u32]) -> Option<ExtInstSet> {
        self.0.get(operands.get(2)?).copied()
    }

    /// The set and instruction that the operands of an `OpExtInst` name.
    fn instruction_of(&self, operands: &[u32]) -> Option<(ExtInstSet, &'static grammar::ExtInst)> {
        let set = self.set_of(operands)?;
        Some((set, set.instruction(*operands.get(3)?)?))
    }
}

#[cfg(test)]
mod tests;
