//! An rspirv module to words.

use rspirv::binary::Assemble;
use rspirv::dr::{Instruction, Module, ModuleHeader, Operand};

use crate::error::{Error, ErrorKind, Result, bail};
use crate::spirv::words::{HEADER_WORDS, MAX_INSTRUCTION_WORDS, Malformed};

/// A module that is still in its builder has no header, or one whose bound is stale.
pub fn assemble(module: &Module) -> Result<Vec<u32>> {
    let mut header = module.header.clone().unwrap_or_else(|| ModuleHeader::new(1));
    let mut words = vec![0; HEADER_WORDS];
    for instruction in module.all_inst_iter() {
        append(instruction, &mut words).map_err(|error| error.at_text(title(instruction)))?;
        header.bound = header.bound.max(instruction.result_id.map_or(0, |id| id.saturating_add(1)));
    }
    words[..HEADER_WORDS].copy_from_slice(&header.assemble());
    Ok(words)
}

/// Refuses what rspirv would turn into other instructions or operands.
fn append(instruction: &Instruction, words: &mut Vec<u32>) -> Result<()> {
    if instruction.operands.iter().any(|it| matches!(it, Operand::LiteralString(text) if text.contains('\0'))) {
        bail!(InvalidModule, "a string holds a NUL");
    }
    let start = words.len();
    instruction.assemble_into(words);
    match words.len() - start {
        ..=MAX_INSTRUCTION_WORDS => Ok(()),
        count => Err(Error::new(ErrorKind::InvalidWordCount, Malformed::TooLong(count).to_string())),
    }
}

fn title(instruction: &Instruction) -> String {
    let result = instruction.result_id.map(|id| format!("%{id} = ")).unwrap_or_default();
    format!("{result}Op{}", instruction.class.opname)
}
