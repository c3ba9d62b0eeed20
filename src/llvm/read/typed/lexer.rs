//! Splits LLVM text into the few kinds of token that the scanner of typed pointers tells apart.

use std::borrow::Cow;

use super::Name;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Token<'a> {
    /// `%name`, without the sigil and quotes, still escaped.
    Local(&'a [u8]),
    /// `@name`, likewise.
    Global(&'a [u8]),
    /// A keyword, a number, or the name after `!`, `#` or `$`.
    Word(&'a [u8]),
    Text,
    Mark(u8),
}

#[derive(Clone)]
pub(super) struct Lexer<'a> {
    text: &'a [u8],
    at: usize,
}

impl<'a> Lexer<'a> {
    pub(super) fn new(text: &'a [u8]) -> Self {
        Self { text, at: 0 }
    }

    /// Where the contents of one of this lexer's tokens start in the text.
    pub(super) fn offset_of(&self, contents: &[u8]) -> usize {
        contents.as_ptr().addr() - self.text.as_ptr().addr()
    }

    /// The name in one of this lexer's `Local` tokens. `%5` is a number, and `%"5"` is not.
    pub(super) fn local_name(&self, contents: &[u8]) -> Name {
        let is_quoted = || self.text[..self.offset_of(contents)].ends_with(b"\"");
        let number = str::from_utf8(contents).ok().and_then(|digits| digits.parse().ok()).filter(|_| !is_quoted());
        number.map_or_else(|| Name::Text(unescape(contents).into()), Name::Number)
    }

    pub(super) fn peek(&self) -> Option<Token<'a>> {
        self.clone().next()
    }

    /// Consumes the next token if it is `expected`.
    pub(super) fn eat(&mut self, expected: Token<'_>) -> bool {
        let mut ahead = self.clone();
        let found = ahead.next() == Some(expected);
        if found {
            *self = ahead;
        }
        found
    }

    fn take_while(&mut self, wanted: impl Fn(u8) -> bool) -> &'a [u8] {
        let rest = self.text.get(self.at..).unwrap_or_default();
        let length = rest.iter().position(|&byte| !wanted(byte)).unwrap_or(rest.len());
        self.at += length;
        &rest[..length]
    }

    /// The text up to the closing quote, which is consumed too.
    fn quoted(&mut self) -> &'a [u8] {
        let inside = self.take_while(|byte| byte != b'"');
        self.at += 1;
        inside
    }

    fn name(&mut self) -> &'a [u8] {
        if self.text.get(self.at) != Some(&b'"') {
            return self.take_while(is_word_byte);
        }
        self.at += 1;
        self.quoted()
    }
}

impl<'a> Iterator for Lexer<'a> {
    type Item = Token<'a>;

    fn next(&mut self) -> Option<Token<'a>> {
        loop {
            let byte = *self.text.get(self.at)?;
            if is_word_byte(byte) {
                return Some(Token::Word(self.take_while(is_word_byte)));
            }
            self.at += 1;
            match byte {
                b' ' | b'\t' | b'\r' | b'\n' => {}
                b';' => _ = self.take_while(|byte| byte != b'\n' && byte != b'\r'),
                b'%' => return Some(Token::Local(self.name())),
                b'@' => return Some(Token::Global(self.name())),
                b'"' => {
                    self.quoted();
                    return Some(Token::Text);
                }
                _ => return Some(Token::Mark(byte)),
            }
        }
    }
}

fn is_word_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'$' | b'.' | b'_')
}

/// Resolves the `\XX` and `\\` escapes of a quoted name.
pub(super) fn unescape(name: &[u8]) -> Cow<'_, [u8]> {
    if !name.contains(&b'\\') {
        return name.into();
    }
    let digit = |byte: &u8| char::from(*byte).to_digit(16).map(|value| value as u8);
    let mut plain = Vec::with_capacity(name.len());
    let mut rest = name;
    while let [first, tail @ ..] = rest {
        let hex = tail.first().and_then(digit).zip(tail.get(1).and_then(digit));
        let (byte, skipped) = match (first, hex) {
            (b'\\', Some((high, low))) => (high << 4 | low, 2),
            (b'\\', None) if tail.first() == Some(&b'\\') => (b'\\', 1),
            _ => (*first, 0),
        };
        plain.push(byte);
        rest = &tail[skipped..];
    }
    plain.into()
}
