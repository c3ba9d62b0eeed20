//! Splits `.spt` and assembly into lines of tokens, and holds the quoting of strings in `.spt`, both ways.
//!
//! A quote inside a string follows a backslash. Backslashes stand for themselves, as in the Khronos
//! translator, except just before a quote: there they are doubled, so that any string survives.

use std::borrow::Cow;

const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

#[derive(Debug, PartialEq, Eq)]
pub(super) enum Token<'a> {
    /// A number or a name.
    Bare(&'a [u8]),
    String(Vec<u8>),
    /// A string that is still open where the text ends.
    Unterminated,
}

#[derive(Clone)]
pub(super) struct Lexer<'a> {
    rest: &'a [u8],
    /// The line that the next token is on, from 1.
    pub line: usize,
    /// There a backslash makes any next byte stand for itself.
    is_assembly: bool,
}

impl<'a> Lexer<'a> {
    pub fn new(text: &'a [u8]) -> Self {
        Self { rest: text.strip_prefix(BYTE_ORDER_MARK).unwrap_or(text), line: 1, is_assembly: false }
    }

    pub fn for_assembly(text: &'a [u8]) -> Self {
        Self { is_assembly: true, ..Self::new(text) }
    }

    /// Moves to the first token of the next line that has one. Returns `false` if none is left.
    pub fn skip_blank_lines(&mut self) -> bool {
        loop {
            self.skip_spaces_and_comment();
            match self.rest {
                [b'\n', rest @ ..] => (self.rest, self.line) = (rest, self.line + 1),
                rest => return !rest.is_empty(),
            }
        }
    }

    /// The next token of the current line.
    pub fn token(&mut self) -> Option<Token<'a>> {
        self.skip_spaces_and_comment();
        match self.rest {
            [] | [b'\n', ..] => None,
            [b'"', rest @ ..] => {
                self.rest = rest;
                Some(self.string())
            }
            _ => Some(Token::Bare(self.take_while(|b| !b.is_ascii_whitespace() && b != b';'))),
        }
    }

    fn skip_spaces_and_comment(&mut self) {
        self.take_while(|byte| byte.is_ascii_whitespace() && byte != b'\n');
        if self.rest.starts_with(b";") {
            self.take_while(|byte| byte != b'\n');
        }
    }

    fn take_while(&mut self, wanted: impl Fn(u8) -> bool) -> &'a [u8] {
        let length = self.rest.iter().position(|&byte| !wanted(byte)).unwrap_or(self.rest.len());
        let (taken, rest) = self.rest.split_at(length);
        self.rest = rest;
        taken
    }

    fn string(&mut self) -> Token<'a> {
        let mut string = Vec::new();
        loop {
            let backslashes = self.take_while(|byte| byte == b'\\');
            let Some((&byte, rest)) = self.rest.split_first() else { return Token::Unterminated };
            self.rest = rest;
            let kept = if byte == b'"' || self.is_assembly { backslashes.len() / 2 } else { backslashes.len() };
            string.extend_from_slice(&backslashes[..kept]);
            if byte == b'"' && backslashes.len().is_multiple_of(2) {
                return Token::String(string);
            }
            string.push(byte);
            self.line += usize::from(byte == b'\n');
        }
    }
}

/// Undoes saving with CRLF or CR, which the first line tells. That changed the line ends inside strings too.
pub(super) fn with_plain_line_ends(text: &[u8]) -> Cow<'_, [u8]> {
    if text.iter().find(|byte| b"\r\n".contains(byte)) != Some(&b'\r') {
        return text.into();
    }
    let lines = text.split(|&byte| byte == b'\r').map(|line| line.strip_prefix(b"\n").unwrap_or(line));
    lines.collect::<Vec<_>>().join(&b'\n').into()
}

/// Appends a string as [`Lexer`] reads it.
pub(super) fn push_quoted(text: &mut Vec<u8>, string: &[u8]) {
    text.push(b'"');
    let mut backslashes = 0;
    for &byte in string {
        if byte == b'"' {
            text.extend(std::iter::repeat_n(b'\\', backslashes + 1));
        }
        backslashes = if byte == b'\\' { backslashes + 1 } else { 0 };
        text.push(byte);
    }
    text.extend(std::iter::repeat_n(b'\\', backslashes));
    text.push(b'"');
}
