//! The assembly language of SPIRV-Tools to words: all that `assembly` prints, one instruction a line, and named ids.

use rustc_hash::FxHashMap;

use super::Imports;
use super::assembly::{Number, declared_number};
use super::lexer::{Lexer, Token};
use super::parse::SyntaxError;
use super::sections::Sections;
use crate::grammar::{self, OperandCursor, OperandKind};
use crate::options::SpirvVersion;
use crate::spirv::words::{Header, RawInstruction, first_word, push_string};

/// Whether the first statement is an instruction.
pub(super) fn is_assembly(text: &[u8]) -> bool {
    let mut lexer = Lexer::for_assembly(text);
    lexer.skip_blank_lines();
    head(&mut lexer).is_ok()
}

pub(super) fn assemble(text: &[u8]) -> Result<Vec<u32>, SyntaxError> {
    let mut assembler = Assembler {
        lexer: Lexer::for_assembly(text),
        imports: Imports::default(),
        numbers: FxHashMap::default(),
        names: FxHashMap::default(),
        bound: bound_of_numbered_ids(text),
    };
    let mut sections = Sections::default();
    while assembler.lexer.skip_blank_lines() {
        let line = assembler.lexer.line;
        let (opcode, mut words) = assembler.instruction().map_err(|message| SyntaxError { line, message })?;
        let first = first_word(opcode, words.len()).map_err(|why| SyntaxError { line, message: why.to_string() })?;
        let section = sections.for_instruction(opcode);
        section.push(first);
        section.append(&mut words);
    }
    Ok(sections.join(header(text, assembler.bound)))
}

/// From the comments that a disassembler starts with. Without them, the version is the latest.
fn header(text: &[u8], bound: u32) -> Header {
    let lines = text.split(|&byte| byte == b'\n').map(String::from_utf8_lossy);
    let mut header = Header { version: SpirvVersion::default().word(), generator: 0, bound, schema: 0 };
    for line in lines.take_while(|line| !line.contains("Op")) {
        let Some((key, value)) = line.split_once(": ") else { continue };
        let numbers: Vec<u32> = value.split(['.', ';']).filter_map(|number| number.trim().parse().ok()).collect();
        match (key, &numbers[..]) {
            ("; Version", &[major @ ..256, minor @ ..256]) => header.version = major << 16 | minor << 8,
            ("; Generator", &[tool, version]) => header.generator = tool << 16 | version,
            ("; Bound", &[stated]) => header.bound = bound.max(stated),
            ("; Schema", &[schema]) => header.schema = schema,
            _ => {}
        }
    }
    header
}

/// Ids that are numbers keep them, so those with names get higher ones.
fn bound_of_numbered_ids(text: &[u8]) -> u32 {
    let (mut lexer, mut highest) = (Lexer::for_assembly(text), 0u32);
    while lexer.skip_blank_lines() {
        if let Some(Token::Bare([b'%', id @ ..])) = lexer.token() {
            highest = highest.max(parsed(id).unwrap_or(0));
        }
    }
    highest.saturating_add(1)
}

fn parsed<T: std::str::FromStr>(token: &[u8]) -> Option<T> {
    str::from_utf8(token).ok()?.parse().ok()
}

/// The name of the result, if there is one, and the instruction.
fn head<'a>(lexer: &mut Lexer<'a>) -> Result<(Option<&'a [u8]>, &'static grammar::Instruction), String> {
    let (result, name) = match lexer.token() {
        Some(Token::Bare([b'%', result @ ..])) if lexer.token() == Some(Token::Bare(b"=")) => {
            (Some(result), lexer.token())
        }
        other => (None, other),
    };
    let Some(Token::Bare([b'O', b'p', name @ ..])) = name else { return Err("expected an instruction".into()) };
    let name = String::from_utf8_lossy(name);
    Ok((result, grammar::instruction_named(&name).ok_or_else(|| format!("unknown instruction \"Op{name}\""))?))
}

struct Assembler<'a> {
    lexer: Lexer<'a>,
    imports: Imports,
    /// For each scalar type, and each value of such a type.
    numbers: FxHashMap<u32, Number>,
    names: FxHashMap<&'a [u8], u32>,
    bound: u32,
}

impl<'a> Assembler<'a> {
    fn id(&mut self, name: &'a [u8]) -> u32 {
        parsed(name).unwrap_or_else(|| {
            *self.names.entry(name).or_insert_with(|| {
                self.bound = self.bound.saturating_add(1);
                self.bound - 1
            })
        })
    }

    /// The opcode and the operands of one line.
    fn instruction(&mut self) -> Result<(u32, Vec<u32>), String> {
        let (result, instruction) = head(&mut self.lexer)?;
        if result.is_some() != instruction.has_result() {
            let has = if instruction.has_result() { "needs a" } else { "has no" };
            return Err(format!("Op{} {has} result", instruction.standard_name));
        }
        let (result, mut words) = (result.map(|name| self.id(name)), Vec::new());
        let mut layout = OperandCursor::new(instruction.operands);
        loop {
            let (kind, start) = (layout.next_kind().unwrap_or(OperandKind::LiteralInteger), words.len());
            if kind == OperandKind::IdResult {
                words.extend(result);
                continue;
            }
            match self.lexer.token() {
                None => break,
                Some(Token::Unterminated) => return Err("a string has no closing quote".into()),
                Some(Token::String(string)) if string.contains(&0) => return Err("a string holds a NUL byte".into()),
                Some(Token::String(string)) => push_string(&mut words, &string),
                Some(Token::Bare([b'%', name @ ..])) => words.push(self.id(name)),
                Some(Token::Bare(bare)) => self.literal(&String::from_utf8_lossy(bare), kind, &mut words)?,
            }
            layout.accept(kind, words[start]);
            if let Some((_, known)) =
                self.imports.instruction_of(&words).filter(|_| kind == OperandKind::LiteralExtInstInteger)
            {
                layout = OperandCursor::new(known.operands);
            }
        }
        let opcode = instruction.opcode;
        self.imports.record(opcode, &words);
        let of_type = self.number_of_first(&words).filter(|_| instruction.has_result_type());
        self.numbers
            .extend(result.zip(declared_number(RawInstruction { opcode, words: &words, offset: 0 }).or(of_type)));
        Ok((opcode, words))
    }

    /// The first operand is the type of a constant, or the selector of a switch.
    fn number_of_first(&self, words: &[u32]) -> Option<Number> {
        self.numbers.get(words.first()?).copied()
    }

    fn literal(&self, text: &str, kind: OperandKind, words: &mut Vec<u32>) -> Result<(), String> {
        const WORD: Number = Number::Integer { bits: u32::BITS, is_signed: false };
        let enumerant = |name| {
            Some(if name == "None" && grammar::is_mask(kind) { 0 } else { grammar::enumerant_named(kind, name)?.value })
        };
        let named = match kind {
            OperandKind::LiteralSpecConstantOpInteger => grammar::instruction_named(text).map(|known| known.opcode),
            OperandKind::LiteralExtInstInteger => {
                self.imports.set_of(words).and_then(|set| Some(set.instruction_named(text)?.number))
            }
            _ if grammar::is_enumeration(kind) => {
                text.split('|').try_fold(0, |mask, name| Some(mask | enumerant(name)?))
            }
            _ => None,
        };
        let found = named.map(|word| vec![word]).or_else(|| match (text.strip_prefix('!'), kind) {
            (Some(raw), _) => number(raw, WORD),
            (_, OperandKind::LiteralContextDependentNumber) => {
                number(text, self.number_of_first(words).unwrap_or(WORD))
            }
            (_, OperandKind::LiteralFloat) => number(text, Number::Float { bits: 32 }),
            _ => number(text, WORD),
        });
        words.extend(found.ok_or_else(|| format!("cannot read {text:?} as {kind:?}; spirv-as knows more spellings"))?);
        Ok(())
    }
}

/// The words of a number, the lowest first.
fn number(text: &str, ty: Number) -> Option<Vec<u32>> {
    let (bits, value): (u32, i128) = match ty {
        Number::Integer { bits: bits @ 1..=64, .. } => {
            let value = text.strip_prefix("0x").map_or_else(|| text.parse(), |digits| i128::from_str_radix(digits, 16));
            let width = bits.max(u32::BITS);
            (bits, value.ok().filter(|value| (-1 << (width - 1)..1 << width).contains(value))?)
        }
        Number::Float { bits: 16 } => (16, half::f16::from_f64(text.parse().ok()?).to_bits().into()),
        Number::Float { bits: 32 } => (32, text.parse::<f32>().ok()?.to_bits().into()),
        Number::Float { bits: 64 } => (64, text.parse::<f64>().ok()?.to_bits().into()),
        _ => return None,
    };
    Some((0..bits.div_ceil(u32::BITS)).map(|index| (value >> (index * u32::BITS)) as u32).collect())
}
