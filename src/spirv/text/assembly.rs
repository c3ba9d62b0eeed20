//! Words to the assembly language of SPIRV-Tools, with ids as numbers.

use rustc_hash::FxHashMap;
use spirv::Op;

use super::Imports;
use crate::grammar::{self, ExtInstSet, OperandKind};
use crate::spirv::words::{Binary, Malformed, Operand, Operands, RawInstruction, split_string};

/// The column at which `spirv-dis` starts each opcode.
const OPCODE_COLUMN: usize = 15;

/// How the literals of a type are written.
#[derive(Clone, Copy)]
pub(super) enum Number {
    Integer {
        bits: u32,
        is_signed: bool,
    },
    Float {
        bits: u32,
    },
    /// A float in another encoding than IEEE 754, which is written as a raw word.
    Encoded,
}

#[derive(Default)]
struct Disassembler {
    text: Vec<u8>,
    imports: Imports,
    /// For each scalar type, and each value of such a type.
    numbers: FxHashMap<u32, Number>,
}

/// Prints a module as `spirv-as` reads it.
pub fn disassemble(binary: &Binary) -> Result<Vec<u8>, Malformed> {
    let header = binary.header;
    let [_, major, minor, _] = header.version.to_be_bytes();
    let mut disassembler = Disassembler::default();
    disassembler.push(&format!(
        "; SPIR-V\n; Version: {major}.{minor}\n; Generator: {}; {}\n; Bound: {}\n; Schema: {}\n",
        header.generator >> 16,
        header.generator & 0xFFFF,
        header.bound,
        header.schema,
    ));
    for instruction in binary.instructions() {
        disassembler.instruction(instruction?)?;
    }
    Ok(disassembler.text)
}

impl Disassembler {
    fn push(&mut self, text: &str) {
        self.text.extend_from_slice(text.as_bytes());
    }

    fn instruction(&mut self, instruction: RawInstruction) -> Result<(), Malformed> {
        let (grammar, words) = (instruction.grammar()?, instruction.words);
        let result = instruction.result()?;
        let assignment = result.map(|id| format!("%{id} = ")).unwrap_or_default();
        self.push(&format!("{assignment:>OPCODE_COLUMN$}Op{}", grammar.standard_name));

        // The first operand is the type of a constant, or the selector of a switch.
        let number = words.first().and_then(|id| self.numbers.get(id)).copied();
        let mut operands = instruction.operands()?;
        if let Some(Number::Integer { bits, .. }) = number {
            operands = operands.with_number_words(bits.div_ceil(u32::BITS) as usize);
        }
        while let Some(operand) = operands.next() {
            match operand? {
                Operand { kind: OperandKind::IdResult, .. } => {}
                Operand { kind: OperandKind::LiteralExtInstInteger, value, .. } => {
                    self.extended_instruction(words, value, &mut operands);
                }
                operand => self.operand(operand, number)?,
            }
        }
        self.push("\n");

        self.imports.record(instruction.opcode, words);
        let own = declared_number(instruction).or(number.filter(|_| grammar.has_result_type()));
        self.numbers.extend(result.zip(own));
        Ok(())
    }

    fn extended_instruction(&mut self, words: &[u32], number: u32, operands: &mut Operands) {
        use ExtInstSet::{OpenClDebugInfo100, OpenClStd, ShaderDebugInfo100};
        match self.imports.instruction_of(words) {
            Some((OpenClStd | OpenClDebugInfo100 | ShaderDebugInfo100, known)) => {
                self.push(&format!(" {}", known.name));
                *operands = Operands::new(known.operands, operands.rest());
                if !known.operands.iter().all(|each| is_printable(each.kind)) {
                    // The debug set's own enumerations are not in the grammar tables.
                    operands.rest().iter().for_each(|word| self.push(&format!(" !{word}")));
                    *operands = Operands::new(&[], &[]);
                }
            }
            _ => self.push(&format!(" {number}")),
        }
    }

    fn operand(&mut self, operand: Operand, number: Option<Number>) -> Result<(), Malformed> {
        let Operand { kind, value, words } = operand;
        let name = |value| grammar::enumerant(kind, value).map_or("None", |e| e.standard_name);
        let text = match kind {
            OperandKind::LiteralString => return self.string(words),
            OperandKind::LiteralContextDependentNumber => literal(words, number),
            OperandKind::LiteralFloat => literal(words, Some(Number::Float { bits: 32 })),
            OperandKind::LiteralSpecConstantOpInteger => {
                grammar::instruction(value).ok_or(Malformed::UnknownOpcode(value))?.standard_name.to_owned()
            }
            _ if grammar::is_id(kind) => format!("%{value}"),
            _ if grammar::is_mask(kind) && value != 0 => grammar::bits(value).map(name).collect::<Vec<_>>().join("|"),
            _ if grammar::is_enumeration(kind) => name(value).to_owned(),
            _ => value.to_string(),
        };
        self.push(" ");
        self.push(&text);
        Ok(())
    }

    fn string(&mut self, words: &[u32]) -> Result<(), Malformed> {
        self.push(" \"");
        for byte in split_string(words)?.0 {
            if matches!(byte, b'"' | b'\\') {
                self.text.push(b'\\');
            }
            self.text.push(byte);
        }
        self.push("\"");
        Ok(())
    }
}

fn is_printable(kind: OperandKind) -> bool {
    !matches!(kind, OperandKind::OpenclDebuginfo100(_))
}

pub(super) fn declared_number(instruction: RawInstruction) -> Option<Number> {
    match (Op::from_u32(instruction.opcode)?, instruction.words) {
        (Op::TypeInt, &[_, bits, signed]) => Some(Number::Integer { bits, is_signed: signed != 0 }),
        (Op::TypeFloat, &[_, bits]) => Some(Number::Float { bits }),
        (Op::TypeFloat, _) => Some(Number::Encoded),
        _ => None,
    }
}

/// A literal in decimal where that is exact, and otherwise as raw words.
fn literal(words: &[u32], number: Option<Number>) -> String {
    let wide = |low: u32, high: u32| u64::from(high) << 32 | u64::from(low);
    let finite = |float: f64| float.is_finite().then(|| format!("{float:?}"));
    let decimal = match (number, words) {
        (Some(Number::Integer { is_signed: true, .. }), &[word]) => Some(word.cast_signed().to_string()),
        (Some(Number::Integer { is_signed: true, .. }), &[low, high]) => {
            Some(wide(low, high).cast_signed().to_string())
        }
        (Some(Number::Integer { .. }), &[word]) => Some(word.to_string()),
        (Some(Number::Integer { .. }), &[low, high]) => Some(wide(low, high).to_string()),
        (Some(Number::Float { bits: 16 }), &[word]) => finite(half::f16::from_bits(word as u16).to_f64()),
        (Some(Number::Float { bits: 32 }), &[word]) => {
            Some(f32::from_bits(word)).filter(|float| float.is_finite()).map(|f| format!("{f:?}"))
        }
        (Some(Number::Float { bits: 64 }), &[low, high]) => finite(f64::from_bits(wide(low, high))),
        _ => None,
    };
    decimal.unwrap_or_else(|| words.iter().map(|word| format!("!{word:#x}")).collect::<Vec<_>>().join(" "))
}
