//! Splits LLVM text into the few kinds of token that its scanners tell apart.

use std::borrow::Cow;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Token<'a> {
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
pub struct Lexer<'a> {
    text: &'a [u8],
    at: usize,
}

impl<'a> Lexer<'a> {
    pub fn new(text: &'a [u8]) -> Self {
        Self { text, at: 0 }
    }

    /// Where the contents of one of this lexer's tokens start in the text.
    pub fn offset_of(&self, contents: &[u8]) -> usize {
        contents.as_ptr().addr() - self.text.as_ptr().addr()
    }

    /// Where the last token ended.
    pub fn offset(&self) -> usize {
        self.at.min(self.text.len())
    }

    /// Whether one of this lexer's names was in quotes. `%5` is a number, and `%"5"` is not.
    pub fn is_quoted(&self, contents: &[u8]) -> bool {
        self.text[..self.offset_of(contents)].ends_with(b"\"")
    }

    /// Whether one of this lexer's words is neither a label, nor a field, nor the name of metadata.
    pub fn is_keyword(&self, word: &[u8]) -> bool {
        let start = self.offset_of(word);
        !matches!(self.text[..start].last(), Some(b'!' | b'\\')) && self.text.get(start + word.len()) != Some(&b':')
    }

    /// Goes on from a later place.
    pub fn skip_to(&mut self, offset: usize) {
        self.at = offset;
    }

    /// Consumes what follows an opening bracket, up to the one that closes it.
    pub fn skip_group(&mut self) {
        let mut open = 1;
        while open > 0 {
            match self.next() {
                Some(Token::Mark(b'(' | b'[' | b'{' | b'<')) => open += 1,
                Some(Token::Mark(b')' | b']' | b'}' | b'>')) => open -= 1,
                Some(_) => {}
                None => return,
            }
        }
    }

    pub fn peek(&self) -> Option<Token<'a>> {
        self.clone().next()
    }

    /// Consumes the next token if it is `expected`.
    pub fn eat(&mut self, expected: Token<'_>) -> bool {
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

    #[inline]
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
pub fn unescape(name: &[u8]) -> Cow<'_, [u8]> {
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
