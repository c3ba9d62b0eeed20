//! Stops text whose nesting would overflow the parser's stack, or take it quadratic time.
//!
//! The bound is loose, as a level may take several brackets. The exact limit is applied to the module that is read.

use rustc_hash::FxHashMap;

use super::lexer::{Lexer, Token};
use crate::error::{Error, ErrorKind};
use crate::ir::limits::NESTING;

pub const LEVELS: usize = 4 * NESTING.most as usize;

/// `before` is the text up to the place.
pub fn too_deep(before: &[u8]) -> Error {
    let line = 1 + before.iter().filter(|&&byte| byte == b'\n').count();
    let kind = ErrorKind::InvalidLlvmModule;
    Error::new(kind, format!("at line {line}, {}", NESTING.error(kind).message()))
}

/// How many named structs each one that is defined so far holds within each other.
#[derive(Default)]
pub struct Structs<'a>(FxHashMap<&'a [u8], usize>);

impl<'a> Structs<'a> {
    /// `tokens` follow `%name`. Gives its depth, if they define it.
    pub fn define(&mut self, name: &'a [u8], mut tokens: Lexer<'a>) -> Option<usize> {
        (tokens.eat(Token::Mark(b'=')) && tokens.eat(Token::Word(b"type"))).then_some(())?;
        let (mut open, mut depth) = (0usize, 1);
        loop {
            match tokens.next()? {
                Token::Mark(b'[' | b'{' | b'<') => open += 1,
                Token::Mark(b']' | b'}' | b'>') => open = open.saturating_sub(1),
                Token::Mark(b'(') => tokens.skip_group(),
                Token::Local(part) if !matches!(tokens.peek(), Some(Token::Mark(b'*') | Token::Word(b"addrspace"))) => {
                    depth = depth.max(self.0.get(part).map_or(1, |inner| inner + 1));
                }
                _ => {}
            }
            if open == 0 {
                self.0.insert(name, depth);
                return Some(depth);
            }
        }
    }
}
