//! The binary form of SPIR-V: a header, then instructions as runs of 32-bit words.

use std::borrow::Cow;
use std::fmt;

use crate::error::{Error, ErrorKind};
use crate::grammar::{self, LogicalOperand, OperandCursor, OperandKind};

/// The length of the header, in words.
pub const HEADER_WORDS: usize = 5;
/// The most words in one instruction, its first word included.
pub const MAX_INSTRUCTION_WORDS: usize = 0xFFFF;

/// A way in which words fail to be SPIR-V.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Malformed {
    /// The size in bytes is less than a header, or not a whole number of words.
    Size(usize),
    Magic(u32),
    /// The instruction at this word offset claims to have no words.
    ZeroWordCount {
        offset: usize,
    },
    /// The instruction at this word offset runs past the end of the module.
    Truncated {
        offset: usize,
    },
    UnknownOpcode(u32),
    UnknownValue(OperandKind, u32),
    MissingOperand,
    ExtraOperand,
    UnterminatedString,
    /// An instruction to be written has this many words, more than [`MAX_INSTRUCTION_WORDS`].
    TooLong(usize),
}

impl fmt::Display for Malformed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Size(bytes) => write!(f, "{bytes} bytes are not a header and whole words"),
            Self::Magic(word) => write!(f, "invalid magic number {word:#010x}"),
            Self::ZeroWordCount { offset } => {
                write!(f, "the instruction at word {offset} has a word count of 0")
            }
            Self::Truncated { offset } => {
                write!(f, "the module ends inside the instruction at word {offset}")
            }
            Self::UnknownOpcode(opcode) => write!(f, "unknown opcode {opcode}"),
            Self::UnknownValue(kind, value) => write!(f, "unknown {kind:?} {value}"),
            Self::MissingOperand => f.write_str("too few operands"),
            Self::ExtraOperand => f.write_str("too many operands"),
            Self::UnterminatedString => f.write_str("a string has no end"),
            Self::TooLong(words) => {
                write!(f, "an instruction has {words} words; the limit is {MAX_INSTRUCTION_WORDS}")
            }
        }
    }
}

impl From<Malformed> for Error {
    fn from(cause: Malformed) -> Self {
        Self::new(ErrorKind::InvalidModule, cause.to_string())
    }
}

/// The words that follow the magic number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Header {
    pub version: u32,
    pub generator: u32,
    /// Every id is below this.
    pub bound: u32,
    pub schema: u32,
}

impl Header {
    pub fn words(self) -> [u32; HEADER_WORDS] {
        [spirv::MAGIC_NUMBER, self.version, self.generator, self.bound, self.schema]
    }
}

/// A module whose size and magic number have been checked, in the host's byte order.
pub struct Binary<'a> {
    pub header: Header,
    words: Cow<'a, [u32]>,
}

/// Whether the bytes start with SPIR-V's magic number, in either byte order.
pub fn is_binary(bytes: &[u8]) -> bool {
    bytes.starts_with(&spirv::MAGIC_NUMBER.to_le_bytes()) || bytes.starts_with(&spirv::MAGIC_NUMBER.to_be_bytes())
}

impl<'a> Binary<'a> {
    /// Accepts either byte order. Words that are aligned and in the host's order are not copied.
    pub fn parse(bytes: &'a [u8]) -> Result<Self, Malformed> {
        if let Ok(words @ [spirv::MAGIC_NUMBER, ..]) = bytemuck::try_cast_slice::<u8, u32>(bytes) {
            return Self::from_words(words);
        }
        let (chunks, odd_bytes) = bytes.as_chunks::<4>();
        let mut words: Vec<u32> = chunks.iter().map(|&chunk| u32::from_le_bytes(chunk)).collect();
        if bytes.starts_with(&spirv::MAGIC_NUMBER.to_be_bytes()) {
            words.iter_mut().for_each(|word| *word = word.swap_bytes());
        }
        match Self::from_words(words) {
            Ok(_) | Err(Malformed::Size(_)) if !odd_bytes.is_empty() => Err(Malformed::Size(bytes.len())),
            result => result,
        }
    }

    pub fn from_words(words: impl Into<Cow<'a, [u32]>>) -> Result<Self, Malformed> {
        let words = words.into();
        match *words {
            [spirv::MAGIC_NUMBER, version, generator, bound, schema, ..] => {
                Ok(Self { header: Header { version, generator, bound, schema }, words })
            }
            [] | [spirv::MAGIC_NUMBER, ..] => Err(Malformed::Size(size_of_val(&*words))),
            [other, ..] => Err(Malformed::Magic(other)),
        }
    }

    /// The whole module, from the magic number on.
    pub fn words(&self) -> &[u32] {
        &self.words
    }

    pub fn instructions(&self) -> Instructions<'_> {
        Instructions::of_module(&self.words)
    }
}

impl<'a> Instructions<'a> {
    /// The instructions that follow the header in a module's words.
    pub fn of_module(words: &'a [u32]) -> Self {
        Self::at(words, HEADER_WORDS)
    }

    /// The instructions of a module from the one whose [`RawInstruction::offset`] is given.
    pub fn at(words: &'a [u32], offset: usize) -> Self {
        Self { rest: words.get(offset..).unwrap_or_default(), offset }
    }
}

/// Splits words into instructions. It ends after the first error.
#[derive(Clone)]
pub struct Instructions<'a> {
    rest: &'a [u32],
    offset: usize,
}

impl<'a> Iterator for Instructions<'a> {
    type Item = Result<RawInstruction<'a>, Malformed>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        let (rest, offset) = (std::mem::take(&mut self.rest), self.offset);
        let first = *rest.first()?;
        let count = (first >> 16) as usize;
        Some(match rest.split_at_checked(count) {
            None => Err(Malformed::Truncated { offset }),
            Some(([], _)) => Err(Malformed::ZeroWordCount { offset }),
            Some(([_, words @ ..], after)) => {
                *self = Self { rest: after, offset: offset + count };
                Ok(RawInstruction { opcode: first & 0xFFFF, words, offset })
            }
        })
    }
}

/// One instruction, not yet checked against the grammar.
#[derive(Clone, Copy, Debug)]
pub struct RawInstruction<'a> {
    pub opcode: u32,
    /// The words after the first: result type, result id and the other operands.
    pub words: &'a [u32],
    /// The position of the first word in the module.
    pub offset: usize,
}

impl<'a> RawInstruction<'a> {
    pub fn grammar(&self) -> Result<&'static grammar::Instruction, Malformed> {
        grammar::instruction(self.opcode).ok_or(Malformed::UnknownOpcode(self.opcode))
    }

    /// The id that the instruction defines.
    pub fn result(&self) -> Result<Option<u32>, Malformed> {
        let grammar = self.grammar()?;
        Ok(self.words.get(usize::from(grammar.has_result_type())).copied().filter(|_| grammar.has_result()))
    }

    /// All operands, the result type and result id included.
    pub fn operands(&self) -> Result<Operands<'a>, Malformed> {
        Ok(Operands::new(self.grammar()?.operands, self.words))
    }

    /// Names it as the instruction in which an error arose.
    #[cold]
    pub fn locate(self, error: Error) -> Error {
        let Ok(known) = self.grammar() else { return error.at_text(format!("word {}", self.offset)) };
        let result = self.result().ok().flatten().map(|id| format!("%{id} = ")).unwrap_or_default();
        error.at_text(format!("{result}Op{} (word {})", known.name, self.offset))
    }
}

/// One operand: a single word, unless it is a string or a wide number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Operand<'a> {
    pub kind: OperandKind,
    /// The first word.
    pub value: u32,
    pub words: &'a [u32],
}

/// Splits words into operands as the grammar says, without allocating. Missing and extra words
/// and unknown enumerants are errors, and it ends after the first.
pub struct Operands<'a> {
    layout: OperandCursor,
    rest: &'a [u32],
    number_words: Option<usize>,
}

impl<'a> Operands<'a> {
    pub fn new(grammar: &'static [LogicalOperand], words: &'a [u32]) -> Self {
        Self { layout: OperandCursor::new(grammar), rest: words, number_words: None }
    }

    /// Sets the width of each `LiteralContextDependentNumber`, as the cases of `OpSwitch` need.
    /// Otherwise such a number takes all remaining words, as in `OpConstant`.
    pub fn with_number_words(self, words: usize) -> Self {
        Self { number_words: Some(words.max(1)), ..self }
    }

    /// The words not yet taken.
    pub fn rest(&self) -> &'a [u32] {
        self.rest
    }

    fn take_operand(&mut self) -> Result<Operand<'a>, Malformed> {
        let value = *self.rest.first().ok_or(Malformed::MissingOperand)?;
        let kind = self.layout.next_kind().ok_or(Malformed::ExtraOperand)?;
        let count = match kind {
            OperandKind::LiteralString => string_length(self.rest)? / 4 + 1,
            OperandKind::LiteralContextDependentNumber => self.number_words.unwrap_or(self.rest.len()),
            _ if self.layout.accept(kind, value) => 1,
            _ => return Err(Malformed::UnknownValue(kind, value)),
        };
        let (words, rest) = self.rest.split_at_checked(count).ok_or(Malformed::MissingOperand)?;
        self.rest = rest;
        Ok(Operand { kind, value, words })
    }
}

impl<'a> Iterator for Operands<'a> {
    type Item = Result<Operand<'a>, Malformed>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.rest.is_empty() && self.layout.may_end() {
            return None;
        }
        Some(self.take_operand().inspect_err(|_| *self = Self::new(&[], &[])))
    }
}

fn bytes_of(words: &[u32]) -> impl Iterator<Item = u8> {
    words.iter().flat_map(|word| word.to_le_bytes())
}

fn string_length(words: &[u32]) -> Result<usize, Malformed> {
    bytes_of(words).position(|byte| byte == 0).ok_or(Malformed::UnterminatedString)
}

/// Decodes the string at the start of `words`, and returns it with the words after it.
pub fn split_string(words: &[u32]) -> Result<(Vec<u8>, &[u32]), Malformed> {
    let length = string_length(words)?;
    let (string, rest) = words.split_at(length / 4 + 1);
    let mut bytes = Vec::with_capacity(string.len() * 4);
    string.iter().for_each(|word| bytes.extend_from_slice(&word.to_le_bytes()));
    bytes.truncate(length);
    Ok((bytes, rest))
}

/// Appends a string, its terminator and its padding.
pub fn push_string(words: &mut Vec<u32>, string: &[u8]) {
    let (chunks, tail) = string.as_chunks::<4>();
    words.extend(chunks.iter().map(|&chunk| u32::from_le_bytes(chunk)));
    words.push(tail.iter().rev().fold(0, |word, &byte| word << 8 | u32::from(byte)));
}

/// The first word of an instruction that has `operand_words` more.
pub fn first_word(opcode: u32, operand_words: usize) -> Result<u32, Malformed> {
    match operand_words + 1 {
        count @ ..=MAX_INSTRUCTION_WORDS => Ok((count as u32) << 16 | opcode),
        count => Err(Malformed::TooLong(count)),
    }
}

/// The little-endian bytes of a module.
pub fn to_bytes(words: &[u32]) -> Vec<u8> {
    join_as_bytes(&[words])
}

/// [`to_bytes`] for a module that is in several parts.
pub fn join_as_bytes(parts: &[&[u32]]) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(parts.iter().map(|part| part.len()).sum());
    parts.iter().for_each(|part| bytes.extend(part.iter().map(|word| word.to_le_bytes())));
    bytes.into_flattened()
}

#[cfg(test)]
mod tests {
    use super::*;
    use OperandKind::{IdRef, IdScope, LiteralContextDependentNumber, LiteralInteger};
    use spirv::Op;

    const HEADER: Header = Header { version: 0x10000, generator: 0, bound: 9, schema: 0 };

    fn module(body: &[u32]) -> Vec<u32> {
        [&HEADER.words(), body].concat()
    }

    fn operands(op: Op, words: &[u32]) -> Operands<'_> {
        RawInstruction { opcode: op as u32, words, offset: 0 }.operands().unwrap()
    }

    fn kinds(operands: Operands) -> Result<Vec<OperandKind>, Malformed> {
        operands.map(|operand| Ok(operand?.kind)).collect()
    }

    #[test]
    fn both_byte_orders_give_the_same_instructions() {
        let words = module(&[first_word(Op::Capability as u32, 1).unwrap(), 6]);
        let swapped: Vec<_> = words.iter().map(|word| word.swap_bytes()).collect();
        for words in [words, swapped] {
            let bytes = to_bytes(&words);
            let binary = Binary::parse(&bytes).unwrap();
            let first = binary.instructions().next().unwrap().unwrap();
            assert_eq!(binary.header, HEADER);
            assert_eq!((first.opcode, first.words), (Op::Capability as u32, &[6][..]));
        }
    }

    #[test]
    fn a_module_may_start_at_any_address() {
        let words = module(&[first_word(Op::Capability as u32, 1).unwrap(), 6]);
        for offset in 0..4 {
            let bytes = [vec![0; offset], to_bytes(&words)].concat();
            assert_eq!(Binary::parse(&bytes[offset..]).unwrap().words(), words);
        }
    }

    #[test]
    fn bad_word_counts_end_the_stream() {
        let offset = HEADER_WORDS;
        for (first, expected) in [(17, Malformed::ZeroWordCount { offset }), (3 << 16, Malformed::Truncated { offset })]
        {
            let binary = Binary::from_words(module(&[first, 0])).unwrap();
            let errors: Vec<_> = binary.instructions().map(Result::err).collect();
            assert_eq!(errors, [Some(expected)]);
        }
    }

    #[test]
    fn mask_parameters_follow_in_the_order_of_their_bits() {
        const ALIGNED_AND_AVAILABLE: u32 = 0x2 | 0x8;
        assert_eq!(
            kinds(operands(Op::Store, &[1, 2, ALIGNED_AND_AVAILABLE, 4, 3])).unwrap(),
            [IdRef, IdRef, OperandKind::MemoryAccess, LiteralInteger, IdScope]
        );
        let short = operands(Op::Store, &[1, 2, ALIGNED_AND_AVAILABLE, 4]);
        assert_eq!(kinds(short), Err(Malformed::MissingOperand));
        assert_eq!(kinds(operands(Op::Store, &[1, 2, 0, 4])), Err(Malformed::ExtraOperand));
    }

    #[test]
    fn switch_cases_take_the_width_of_the_selector() {
        let switch = operands(Op::Switch, &[1, 2, 7, 0, 3]).with_number_words(2);
        assert_eq!(kinds(switch).unwrap(), [IdRef, IdRef, LiteralContextDependentNumber, IdRef]);
    }

    #[test]
    fn strings_of_every_padding_survive() {
        for length in 0..9 {
            let string = &b"abcdefgh"[..length];
            let mut words = Vec::new();
            push_string(&mut words, string);
            words.push(42);
            assert_eq!(split_string(&words).unwrap(), (string.to_vec(), &[42][..]));
        }
        assert_eq!(split_string(&[0x6161_6161]), Err(Malformed::UnterminatedString));
    }
}
