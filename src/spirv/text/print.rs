//! Words to `.spt`, laid out as the Khronos translator does, down to the space that ends a line.

use std::io::Write;

use spirv::{Decoration, Op};

use super::lexer::push_quoted;
use super::{AUX_DATA_PREFIX, CONDITIONAL_DECORATION, Imports, is_comparison, is_named};
use crate::grammar::{self, ExtInstSet, OperandKind};
use crate::spirv::words::{Binary, MAX_INSTRUCTION_WORDS, Malformed, Operand, RawInstruction, split_string};

/// Prints a module. Operands that the grammar does not expect are printed as numbers.
pub fn print(binary: &Binary) -> Result<Vec<u8>, Malformed> {
    let mut printer = Printer { text: Vec::new(), imports: Imports::default() };
    printer.numbers(&binary.header.words());
    printer.text.push(b'\n');
    for instruction in binary.instructions() {
        printer.instruction(instruction?)?;
    }
    Ok(printer.text)
}

struct Printer {
    text: Vec<u8>,
    imports: Imports,
}

impl Printer {
    fn instruction(&mut self, instruction: RawInstruction) -> Result<(), Malformed> {
        let RawInstruction { opcode, words, .. } = instruction;
        let op = Op::from_u32(opcode);
        self.imports.record(opcode, words);
        if matches!(op, Some(Op::Function | Op::Label | Op::FunctionEnd)) {
            self.text.push(b'\n');
        }
        self.numbers(&[words.len() as u32 + 1]);
        self.name(instruction.grammar()?.name);
        let mut position = 0;
        for operand in instruction.operands()?.map_while(Result::ok) {
            self.operand(instruction, position, operand)?;
            position += operand.words.len();
        }
        self.numbers(&words[position..]);
        self.text.push(b'\n');
        let may_continue = words.len() + 1 == MAX_INSTRUCTION_WORDS;
        if matches!(op, Some(Op::TypeStruct | Op::ConstantComposite | Op::SpecConstantComposite)) && !may_continue {
            self.text.push(b'\n');
        }
        Ok(())
    }

    fn operand(
        &mut self,
        instruction: RawInstruction,
        position: usize,
        Operand { kind, value, words }: Operand,
    ) -> Result<(), Malformed> {
        let name = match kind {
            OperandKind::LiteralString => {
                push_quoted(&mut self.text, &split_string(words)?.0);
                Some("")
            }
            OperandKind::LiteralExtInstInteger => {
                self.imports.instruction_of(instruction.words).map(|(set, extended)| {
                    if set == ExtInstSet::AuxData {
                        self.text.extend_from_slice(AUX_DATA_PREFIX.as_bytes());
                    }
                    extended.name
                })
            }
            OperandKind::Decoration if value == Decoration::ConditionalINTEL as u32 => Some(CONDITIONAL_DECORATION),
            _ if instruction.opcode == Op::SpecConstantCapabilitiesINTEL as u32 => None,
            _ if is_named(kind) => grammar::enumerant(kind, value).map(|known| known.name),
            _ if is_comparison(instruction.opcode, position) => grammar::instruction(value).map(|known| known.name),
            _ => None,
        };
        match name {
            Some(name) => self.name(name),
            None => self.numbers(words),
        }
        Ok(())
    }

    fn name(&mut self, name: &str) {
        self.text.extend_from_slice(name.as_bytes());
        self.text.push(b' ');
    }

    fn numbers(&mut self, words: &[u32]) {
        for word in words {
            write!(self.text, "{word} ").expect("writing to a Vec cannot fail");
        }
    }
}
