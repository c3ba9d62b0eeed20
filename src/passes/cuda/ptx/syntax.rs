//! The text of an `asm`, as statements.

use super::rows::check_family;
use crate::error::{Result, bail};

pub enum Statement<'t> {
    Open,
    Close,
    /// `.reg .b32 name`, or with a count `.reg .b32 name<count>`.
    Register {
        ty: &'t str,
        name: &'t str,
        count: Option<i64>,
    },
    Label(&'t str),
    Instruction {
        guard: Option<Operand<'t>>,
        mnemonic: String,
        operands: Vec<Operand<'t>>,
    },
}

pub enum Operand<'t> {
    Name(&'t str),
    /// `!p`
    Negated(&'t str),
    /// `d|p`
    Pair(&'t str, &'t str),
    Integer(i64),
    /// The bits of `0f3F800000`.
    Single(u32),
    Double(f64),
    Vector(Vec<Operand<'t>>),
    Address(&'t str, i64),
}

/// Undoes LLVM's escapes, and writes what `spell` makes of each numbered operand.
pub fn substitute(template: &str, spell: impl Fn(usize) -> Option<String>) -> Result<String> {
    let (mut text, mut rest) = (String::new(), template);
    while let Some((before, after)) = rest.split_once('$') {
        text.push_str(before);
        let (escape, after) = match after.strip_prefix('{').and_then(|inner| inner.split_once('}')) {
            Some(braced) => braced,
            None if after.starts_with('$') => after.split_at(1),
            None => after.split_at(after.find(|c: char| !c.is_ascii_digit()).unwrap_or(after.len())),
        };
        match escape {
            "$" => text.push('$'),
            // Labels are local to their `asm` here, so they need nothing to make them unique.
            ":uid" => {}
            _ => match escape.parse().ok().and_then(&spell) {
                Some(operand) => text.push_str(&operand),
                None => bail!(Unsupported, "inline PTX names an operand that it does not have: {template:?}"),
            },
        }
        rest = after;
    }
    Ok(text + rest)
}

pub fn parse(text: &str) -> Result<Vec<Statement<'_>>> {
    let (mut reader, mut statements) = (Reader { rest: text }, Vec::new());
    while reader.peek().is_some() {
        let start = reader.rest;
        if reader.statement(&mut statements).is_none() {
            let statement = start.split(';').next().unwrap_or_default().trim();
            let mnemonic = statement.split_whitespace().find(|word| !word.starts_with('@')).unwrap_or_default();
            check_family(mnemonic)?;
            bail!(Unsupported, "this PTX is not supported: {statement:?}");
        }
    }
    Ok(statements)
}

struct Reader<'t> {
    rest: &'t str,
}

impl<'t> Reader<'t> {
    /// The next character after spaces and comments.
    fn peek(&mut self) -> Option<char> {
        loop {
            self.rest = self.rest.trim_start();
            let end = match self.rest.get(..2) {
                Some("//") => "\n",
                Some("/*") => "*/",
                _ => return self.rest.chars().next(),
            };
            self.rest = self.rest[2..].split_once(end).map_or("", |(_, after)| after);
        }
    }

    fn eat(&mut self, mark: char) -> bool {
        let found = self.peek() == Some(mark);
        self.rest = &self.rest[found.into()..];
        found
    }

    fn expect(&mut self, mark: char) -> Option<()> {
        self.eat(mark).then_some(())
    }

    /// A name, a number, or a run of modifiers.
    fn word(&mut self) -> Option<&'t str> {
        self.peek()?;
        let (bytes, mut end) = (self.rest.as_bytes(), 0);
        let is_decimal = |digits: &[u8]| digits.iter().all(|byte| byte.is_ascii_digit() || *byte == b'.');
        loop {
            end += match bytes[end..] {
                [b':', b':', ..] => 2,
                [b'e' | b'E', b'+' | b'-', ..] if end > 0 && is_decimal(&bytes[..end]) => 2,
                [byte, ..] if byte.is_ascii_alphanumeric() || b"_$%.".contains(&byte) => 1,
                _ => break,
            };
        }
        let word;
        (word, self.rest) = self.rest.split_at(end);
        Some(word).filter(|word| !word.is_empty())
    }

    fn list<T>(&mut self, end: char, item: impl Fn(&mut Self) -> Option<T>) -> Option<Vec<T>> {
        let mut items = Vec::new();
        while !self.eat(end) {
            if !items.is_empty() {
                self.expect(',')?;
            }
            items.push(item(self)?);
        }
        Some(items)
    }

    fn statement(&mut self, statements: &mut Vec<Statement<'t>>) -> Option<()> {
        if self.eat('{') {
            statements.push(Statement::Open);
        } else if self.eat('}') {
            statements.push(Statement::Close);
        } else if !self.eat(';') {
            let guard = if self.eat('@') { Some(self.scalar()?) } else { None };
            match self.word()? {
                label if guard.is_none() && self.eat(':') => statements.push(Statement::Label(label)),
                directive if directive.starts_with('.') => statements.extend(self.registers(directive)?),
                opcode => {
                    let mut mnemonic = opcode.to_owned();
                    while self.peek() == Some('.') {
                        mnemonic.push_str(self.word()?);
                    }
                    statements.push(Statement::Instruction {
                        guard,
                        mnemonic,
                        operands: self.list(';', Self::operand)?,
                    });
                }
            }
        }
        Some(())
    }

    fn registers(&mut self, directive: &'t str) -> Option<Vec<Statement<'t>>> {
        let attached = directive.strip_prefix(".reg")?;
        let ty = if attached.is_empty() { self.word()? } else { attached }.strip_prefix('.')?;
        self.list(';', |reader| {
            let name = reader.word()?;
            let count = if reader.eat('<') { Some(reader.integer().filter(|_| reader.eat('>'))?) } else { None };
            Some(Statement::Register { ty, name, count })
        })
    }

    fn operand(&mut self) -> Option<Operand<'t>> {
        if self.eat('{') {
            return self.list('}', Self::scalar).filter(|parts| !parts.is_empty()).map(Operand::Vector);
        }
        if self.eat('[') {
            let (base, mut offset) = (self.word()?, 0i64);
            while !self.eat(']') {
                (self.eat('+') || self.peek() == Some('-')).then_some(())?;
                offset = offset.wrapping_add(self.integer()?);
            }
            return Some(Operand::Address(base, offset));
        }
        match self.scalar()? {
            Operand::Name(first) if self.eat('|') => Some(Operand::Pair(first, self.word()?)),
            other => Some(other),
        }
    }

    fn scalar(&mut self) -> Option<Operand<'t>> {
        if self.eat('!') {
            return self.word().map(Operand::Negated);
        }
        let (is_negative, word) = (self.eat('-'), self.word()?);
        match if word.starts_with(|c: char| c.is_ascii_digit()) { number(word)? } else { Operand::Name(word) } {
            operand if !is_negative => Some(operand),
            Operand::Integer(value) => Some(Operand::Integer(value.wrapping_neg())),
            Operand::Single(bits) => Some(Operand::Single(bits ^ (1 << 31))),
            Operand::Double(value) => Some(Operand::Double(-value)),
            _ => None,
        }
    }

    fn integer(&mut self) -> Option<i64> {
        if let Operand::Integer(value) = self.scalar()? { Some(value) } else { None }
    }
}

fn number(word: &str) -> Option<Operand<'static>> {
    let word = word.to_ascii_lowercase();
    let integer = |digits: &str, radix| {
        u64::from_str_radix(digits.trim_end_matches('u'), radix).ok().map(|value| Operand::Integer(value as i64))
    };
    match word.split_at_checked(2).unwrap_or_default() {
        ("0x", digits) => integer(digits, 16),
        ("0b", digits) => integer(digits, 2),
        ("0f", digits) => u32::from_str_radix(digits, 16).ok().map(Operand::Single),
        ("0d", digits) => u64::from_str_radix(digits, 16).ok().map(f64::from_bits).map(Operand::Double),
        _ if word.contains(['.', 'e']) => word.parse().ok().map(Operand::Double),
        _ => integer(&word, if word.starts_with('0') { 8 } else { 10 }),
    }
}
