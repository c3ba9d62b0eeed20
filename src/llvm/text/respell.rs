//! One pass over the tokens, which respells what LLVM 14 to 23 write otherwise than 22, and bounds the nesting.
//!
//! Only hints and debug information are dropped. Strings, names and labels are never touched.

use std::borrow::Cow;
use std::ops::Range;

use super::lexer::{Lexer, Token};
use super::{expressions, floats, nesting};
use crate::error::Result;
use crate::ir::FloatKind;

/// What becomes of a keyword.
enum Rule {
    Rename(&'static str),
    /// It goes, with its arguments, if it has them in parentheses.
    DropWithArguments,
    /// It goes if it has none.
    DropIfBare,
    DropFastMathFlags,
    /// Older clang calls a kernel with the kernel's own convention, which LLVM now forbids.
    KernelCall,
    /// `denormal_fpenv`, which was two string attributes.
    DenormalModes,
    /// `bitcast`, which for a byte type may also make or take a pointer.
    Bitcast,
    BitcastResult,
    Float(FloatKind),
}

fn rule(keyword: &[u8]) -> Option<Rule> {
    Some(match keyword {
        // Until LLVM 18: a hint on an index of a constant `getelementptr`.
        b"inrange" => Rule::DropIfBare,
        // Until LLVM 20.
        b"call" => Rule::KernelCall,
        b"DW_CC_LLVM_OpenCLKernel" => Rule::Rename("DW_CC_LLVM_DeviceKernel"),
        // From LLVM 23.
        b"DW_LNAME_HIP" => Rule::Rename("41"),
        b"flatten" => Rule::Rename("\"flatten\""),
        b"noipa" => Rule::Rename("\"noipa\""),
        b"nooutline" => Rule::Rename("\"nooutline\""),
        b"dead_on_return" | b"prefalign" => Rule::DropWithArguments,
        // An update of the whole vector at once is also one of each lane.
        b"elementwise" => Rule::DropIfBare,
        b"sitofp" | b"uitofp" => Rule::DropFastMathFlags,
        b"denormal_fpenv" => Rule::DenormalModes,
        b"bitcast" => Rule::Bitcast,
        b"to" => Rule::BitcastResult,
        b"half" => Rule::Float(FloatKind::Half),
        b"bfloat" => Rule::Float(FloatKind::BFloat),
        b"float" => Rule::Float(FloatKind::Single),
        b"double" => Rule::Float(FloatKind::Double),
        _ => return None,
    })
}

/// The fields that LLVM 23 added to debug records.
fn is_new_field(record: &[u8], field: &[u8]) -> bool {
    matches!(
        (record, field),
        (b"DIBasicType" | b"DIFixedPointType", b"scope" | b"file" | b"line") | (b"DICompileUnit", b"dialect")
    )
}

fn is_fast_math_flag(word: &[u8]) -> bool {
    matches!(word, b"fast" | b"nnan" | b"ninf" | b"nsz" | b"arcp" | b"contract" | b"afn" | b"reassoc")
}

/// LLVM 23's `b32`, which is read as `i32`.
fn is_byte_type(word: &[u8]) -> bool {
    matches!(word, [b'b', digits @ ..] if !digits.is_empty() && digits.iter().all(u8::is_ascii_digit))
}

pub struct Respelt<'a> {
    pub text: Cow<'a, [u8]>,
    /// Whether there is work for [`expressions::hoist`].
    pub has_dropped_expressions: bool,
}

pub fn respell(text: &[u8]) -> Result<Respelt<'_>> {
    let (group, outer, edits, structs) = Default::default();
    let mut scanner =
        Scanner { text, tokens: Lexer::new(text), group, outer, edits, structs, has_dropped_expressions: false };
    scanner.scan()?;
    Ok(Respelt { text: apply(text, scanner.edits), has_dropped_expressions: scanner.has_dropped_expressions })
}

/// What is known of the tokens so far between a pair of brackets, or outside all.
#[derive(Clone, Copy, Default)]
struct Group<'a> {
    /// The word before the bracket, such as `DIFile`.
    head: &'a [u8],
    /// The last float type, which is that of any literal that follows.
    float: Option<FloatKind>,
    /// The keyword of a `bitcast` that has not reached its `to`, and its source's scalar type.
    bitcast: Option<(&'a [u8], &'a [u8])>,
    /// Where the last comma is, once a field has been kept.
    separator: Option<usize>,
}

type Edit = (Range<usize>, Cow<'static, str>);

struct Scanner<'a> {
    text: &'a [u8],
    tokens: Lexer<'a>,
    group: Group<'a>,
    outer: Vec<Group<'a>>,
    edits: Vec<Edit>,
    structs: nesting::Structs<'a>,
    has_dropped_expressions: bool,
}

impl<'a> Scanner<'a> {
    fn scan(&mut self) -> Result<()> {
        let mut last_word: &[u8] = &[];
        while let Some(token) = self.tokens.next() {
            let end = self.tokens.offset();
            match token {
                Token::Word(word) => {
                    self.word(word);
                    last_word = word;
                }
                Token::Mark(b'(' | b'[' | b'{' | b'<') => self.open(last_word),
                Token::Mark(b')' | b']' | b'}' | b'>') => self.group = self.outer.pop().unwrap_or_default(),
                Token::Mark(b',') => self.group.separator = Some(end - 1),
                Token::Mark(b'+') => self.float_literal(end - 1),
                Token::Local(name)
                    if self.outer.is_empty()
                        && self.structs.define(name, self.tokens.clone()) > Some(nesting::LEVELS) =>
                {
                    return Err(nesting::too_deep(&self.text[..end]));
                }
                _ => {}
            }
            if self.outer.len() > nesting::LEVELS {
                return Err(nesting::too_deep(&self.text[..end]));
            }
        }
        Ok(())
    }

    fn open(&mut self, head: &'a [u8]) {
        self.outer.push(self.group);
        self.group = Group { head, float: self.group.float, ..Group::default() };
    }

    fn word(&mut self, word: &'a [u8]) {
        let start = self.tokens.offset_of(word);
        if !self.tokens.is_keyword(word) {
            return self.field(word);
        }
        match (word, rule(word)) {
            (_, Some(rule)) => self.follow(rule, word),
            ([b'0'..=b'9' | b'-', ..] | [b'f', b'0', b'x', ..], _) => self.float_literal(start),
            _ if is_byte_type(word) => self.rename(&word[..1], "i"),
            _ => self.has_dropped_expressions |= expressions::starts_dropped(word, &self.tokens),
        }
    }

    fn follow(&mut self, rule: Rule, keyword: &'a [u8]) {
        let start = self.tokens.offset_of(keyword);
        match rule {
            Rule::Float(kind) => self.group.float = Some(kind),
            Rule::Rename(new) => self.rename(keyword, new),
            Rule::DropWithArguments if self.tokens.eat(Token::Mark(b'(')) => {
                self.tokens.skip_group();
                self.replace_from(start, "");
            }
            Rule::DropIfBare if self.tokens.peek() != Some(Token::Mark(b'(')) => self.replace_from(start, ""),
            Rule::DropWithArguments | Rule::DropIfBare => {}
            Rule::DropFastMathFlags => {
                self.has_dropped_expressions |= expressions::starts_dropped(keyword, &self.tokens);
                while let Some(Token::Word(flag)) = self.tokens.peek()
                    && is_fast_math_flag(flag)
                {
                    self.tokens.next();
                    self.rename(flag, "");
                }
            }
            Rule::KernelCall => {
                let is_flag = |token: &Token| matches!(token, Token::Word(word) if is_fast_math_flag(word));
                if let Some(Token::Word(old @ b"spir_kernel")) = self.tokens.clone().find(|token| !is_flag(token)) {
                    self.rename(old, "spir_func");
                }
            }
            Rule::DenormalModes => {
                if let Some(attributes) = denormal_attributes(&mut self.tokens) {
                    self.replace_from(start, attributes);
                }
            }
            Rule::Bitcast => {
                if self.tokens.eat(Token::Mark(b'(')) {
                    self.open(keyword);
                }
                self.group.bitcast = self.scalar_ahead().map(|source| (keyword, source));
            }
            Rule::BitcastResult => self.finish_bitcast(),
        }
    }

    /// `old` is a part of the text.
    fn rename(&mut self, old: &[u8], new: &'static str) {
        let start = self.tokens.offset_of(old);
        self.edits.push((start..start + old.len(), new.into()));
    }

    /// Replaces the text from `start` to the end of the last token.
    fn replace_from(&mut self, start: usize, new: impl Into<Cow<'static, str>>) {
        self.edits.push((start..self.tokens.offset(), new.into()));
    }

    /// The keyword of the type that comes next, or of its lanes.
    fn scalar_ahead(&self) -> Option<&'a [u8]> {
        let mut ahead = self.tokens.clone();
        let skipped = if ahead.eat(Token::Mark(b'<')) { 2 } else { 0 };
        if let Token::Word(scalar) = ahead.nth(skipped)? { Some(scalar) } else { None }
    }

    fn finish_bitcast(&mut self) {
        let Some((keyword, source)) = self.group.bitcast.take() else { return };
        let cast = match (source, self.scalar_ahead()) {
            (b"ptr", Some(result)) if is_byte_type(result) => "ptrtoint",
            (_, Some(b"ptr")) if is_byte_type(source) => "inttoptr",
            _ => return,
        };
        self.rename(keyword, cast);
    }

    fn float_literal(&mut self, start: usize) {
        let Some(kind) = self.group.float else { return };
        let literal = floats::literal_at(&self.text[start..]);
        // The sign of an exponent must not start another literal.
        self.tokens.skip_to(self.tokens.offset().max(start + literal.len()));
        if let Some(new) = floats::respell(literal, kind) {
            self.replace_from(start, new);
        }
    }

    fn field(&mut self, name: &[u8]) {
        let start = self.tokens.offset_of(name);
        if is_new_field(self.group.head, name) {
            // Up to the end of the value, with the comma before the field, or else the one after it.
            while !matches!(self.tokens.peek(), None | Some(Token::Mark(b',' | b')'))) {
                if self.tokens.next() == Some(Token::Mark(b'(')) {
                    self.tokens.skip_group();
                }
            }
            let separator = self.group.separator.take();
            if separator.is_none() {
                self.tokens.eat(Token::Mark(b','));
            }
            self.replace_from(separator.unwrap_or(start), "");
        } else if (self.group.head, name) == (b"memory", b"target_mem")
            && let Some(Token::Word(access)) = self.tokens.clone().nth(1)
        {
            self.replace_from(start, format!("target_mem0: {}, target_mem1", access.escape_ascii()));
        }
    }
}

/// From `(ieee, float: preservesign|dynamic)`: the modes of results and of operands, for all types and for `float`.
fn denormal_attributes(tokens: &mut Lexer) -> Option<String> {
    let mode = |tokens: &mut Lexer| match tokens.next()? {
        Token::Word(b"ieee") => Some("ieee"),
        Token::Word(b"preservesign") => Some("preserve-sign"),
        Token::Word(b"positivezero") => Some("positive-zero"),
        Token::Word(b"dynamic") => Some("dynamic"),
        _ => None,
    };
    let (mut ahead, mut attributes) = (tokens.clone(), String::new());
    while ahead.eat(Token::Mark(if attributes.is_empty() { b'(' } else { b',' })) {
        let suffix = if ahead.eat(Token::Word(b"float")) && ahead.eat(Token::Mark(b':')) { "-f32" } else { "" };
        let results = mode(&mut ahead)?;
        let operands = if ahead.eat(Token::Mark(b'|')) { mode(&mut ahead)? } else { results };
        attributes += &format!("\"denormal-fp-math{suffix}\"=\"{results},{operands}\" ");
    }
    (!attributes.is_empty() && ahead.eat(Token::Mark(b')'))).then(|| {
        *tokens = ahead;
        attributes
    })
}

/// What is replaced keeps its line ends, and as far as it can its length.
fn apply(text: &[u8], mut edits: Vec<Edit>) -> Cow<'_, [u8]> {
    if edits.is_empty() {
        return text.into();
    }
    edits.sort_by_key(|(range, _)| range.start);
    let (mut edited, mut done) = (Vec::with_capacity(text.len() + 16 * edits.len()), 0);
    for (range, new) in edits {
        // Edits overlap only in text that is not valid.
        let Some(kept) = text.get(done..range.start) else { continue };
        edited.extend_from_slice(kept);
        edited.extend_from_slice(new.as_bytes());
        let blanks = text[range.clone()].iter().enumerate().filter(|&(at, &byte)| byte == b'\n' || at >= new.len());
        edited.extend(blanks.map(|(_, &byte)| if byte == b'\n' { byte } else { b' ' }));
        done = range.end;
    }
    edited.extend_from_slice(&text[done..]);
    edited.into()
}
