//! `.spt` to words.
//!
//! People edit these files, and the Khronos translator forgives them a stale word count or id
//! bound and a misplaced section. So counts and the bound are worked out anew, and sections sorted.

use std::fmt;

use spirv::Decoration;

use super::assemble::{assemble, is_assembly};
use super::lexer::{Lexer, Token, with_plain_line_ends};
use super::sections::Sections;
use super::{AUX_DATA_PREFIX, CONDITIONAL_DECORATION, Imports, is_comparison};
use crate::grammar::{self, OperandCursor, OperandKind};
use crate::spirv::words::{Header, first_word, push_string};

/// SPIR-V binaries and bitcode have a NUL within this many bytes.
const BINARY_PROBE: usize = 32;

/// Why a text is not SPIR-V.
#[derive(Debug, PartialEq, Eq)]
pub struct SyntaxError {
    pub line: usize,
    pub message: String,
}

impl fmt::Display for SyntaxError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}: {}", self.line, self.message)
    }
}

/// Whether it is assembly, or `.spt`, whose first token is the magic number in decimal.
pub fn is_text(text: &[u8]) -> bool {
    // Spares a binary input, which may hold a CR anywhere, from being copied.
    if text.iter().take(BINARY_PROBE).any(|&byte| byte == 0) {
        return false;
    }
    let text = with_plain_line_ends(text);
    let mut lexer = Lexer::new(&text);
    lexer.skip_blank_lines();
    next_number(&mut lexer) == Some(spirv::MAGIC_NUMBER) || is_assembly(&text)
}

/// Parses a module in either form into its words.
pub fn parse(text: &[u8]) -> Result<Vec<u32>, SyntaxError> {
    let text = with_plain_line_ends(text);
    if is_assembly(&text) {
        return assemble(&text);
    }
    let mut parser = Parser { lexer: Lexer::new(&text), imports: Imports::default(), bound: 0 };
    let at = |line| move |message| SyntaxError { line, message };
    parser.lexer.skip_blank_lines();
    let header = parser.header().map_err(at(parser.lexer.line))?;
    let mut sections = Sections::default();
    let mut operands = Vec::new();
    while parser.lexer.skip_blank_lines() {
        let line = parser.lexer.line;
        let opcode = parser.instruction(&mut operands).map_err(at(line))?;
        let first = first_word(opcode, operands.len()).map_err(|why| at(line)(why.to_string()))?;
        let section = sections.for_instruction(opcode);
        section.push(first);
        section.append(&mut operands);
    }
    Ok(sections.join(Header { bound: header.bound.max(parser.bound), ..header }))
}

struct Parser<'a> {
    lexer: Lexer<'a>,
    imports: Imports,
    /// One more than the highest result id so far.
    bound: u32,
}

impl Parser<'_> {
    fn header(&mut self) -> Result<Header, String> {
        match std::array::from_fn(|_| next_number(&mut self.lexer)) {
            [Some(spirv::MAGIC_NUMBER), Some(version), Some(generator), Some(bound), Some(schema)] => {
                Ok(Header { version, generator, bound, schema })
            }
            [Some(spirv::MAGIC_NUMBER), ..] => Err("the header needs five numbers".into()),
            _ => Err(format!("invalid magic number: .spt starts with {}", spirv::MAGIC_NUMBER)),
        }
    }

    /// Parses one line into `words`, and returns its opcode.
    fn instruction(&mut self, words: &mut Vec<u32>) -> Result<u32, String> {
        let (Some(_count), Some(Token::Bare(name))) = (next_number(&mut self.lexer), self.lexer.token()) else {
            return Err("expected a word count and an instruction's name".into());
        };
        let name = String::from_utf8_lossy(name);
        let instruction = grammar::instruction_named(&name).ok_or_else(|| format!("unknown instruction {name:?}"))?;
        let mut layout = OperandCursor::new(instruction.operands);
        while let Some(token) = self.lexer.token() {
            let kind = layout.next_kind().unwrap_or(OperandKind::LiteralInteger);
            let value = match token {
                Token::Unterminated => return Err("a string has no closing quote".into()),
                Token::String(string) if string.contains(&0) => {
                    return Err("a string holds a NUL byte".into());
                }
                Token::String(string) => {
                    push_string(words, &string);
                    continue;
                }
                Token::Bare(bare) => self.value(bare, kind, instruction.opcode, words)?,
            };
            if kind == OperandKind::IdResult {
                self.bound = self.bound.max(value.saturating_add(1));
            }
            layout.accept(kind, value);
            words.push(value);
        }
        self.imports.record(instruction.opcode, words);
        Ok(instruction.opcode)
    }

    /// The word for a number or a name that follows the operands in `before`.
    fn value(&self, bare: &[u8], kind: OperandKind, opcode: u32, before: &[u32]) -> Result<u32, String> {
        if let Some(number) = number(bare) {
            return Ok(number);
        }
        let name = &*String::from_utf8_lossy(bare);
        let value = match kind {
            OperandKind::LiteralExtInstInteger => self.imports.set_of(before).and_then(|set| {
                let name = name.strip_prefix(AUX_DATA_PREFIX).unwrap_or(name);
                Some(set.instruction_named(name)?.number)
            }),
            OperandKind::Decoration => self.decoration(name),
            _ if grammar::is_enumeration(kind) => grammar::enumerant_named(kind, name).map(|known| known.value),
            _ if is_comparison(opcode, before.len()) => grammar::instruction_named(name).map(|known| known.opcode),
            _ => return Err(format!("expected a number below 2^32, found {name:?}")),
        };
        value.ok_or_else(|| format!("unknown {kind:?} {name:?}"))
    }

    /// `HostAccessINTEL` and `InitModeINTEL` each name two decorations. The registered one is
    /// followed by a name, and its predecessor by a number.
    fn decoration(&self, name: &str) -> Option<u32> {
        if name == CONDITIONAL_DECORATION {
            return Some(Decoration::ConditionalINTEL as u32);
        }
        let first = grammar::enumerant_named(OperandKind::Decoration, name)?;
        let wants_name = first.parameters.first().is_some_and(|next| super::is_named(next.kind));
        if wants_name && next_number(&mut self.lexer.clone()).is_some() {
            let namesakes = grammar::enumerants(OperandKind::Decoration).filter(|e| e.name == name);
            return Some(namesakes.last().unwrap_or(first).value);
        }
        Some(first.value)
    }
}

fn next_number(lexer: &mut Lexer) -> Option<u32> {
    match lexer.token()? {
        Token::Bare(bare) => number(bare),
        _ => None,
    }
}

/// A decimal word. A negative one is taken in two's complement.
fn number(bare: &[u8]) -> Option<u32> {
    let text = str::from_utf8(bare).ok()?;
    text.parse().or_else(|_| text.parse().map(i32::cast_unsigned)).ok()
}
