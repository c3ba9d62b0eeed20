//! Reads a mangled function name.

use std::rc::Rc;

use super::{CODES, CType, Qualifiers, Signature};

/// How deeply the text of a type may nest.
const MAX_DEPTH: u32 = 48;
/// Each substitution can nest the one before it, so their number bounds the depth of the result.
const MAX_SUBSTITUTIONS: usize = 256;

/// The names that address spaces have on targets that do not mangle their numbers.
const NAMED_SPACES: [&str; 5] = ["private", "global", "constant", "local", "generic"];

/// The signature that `symbol` encodes, or `None` if it is not a mangled function name.
pub fn demangle(symbol: &str) -> Option<Signature<'_>> {
    let mut parser = Parser::new(symbol)?;
    let (scope, name, is_template) = parser.function_name()?;
    let mut types = std::iter::from_fn(|| parser.ty());
    let result = if is_template { types.next() } else { None };
    let params = types.filter(|ty| *ty != CType::Void).collect();
    Some(Signature { scope, name, result, params })
}

/// The name of a function at file scope: `sin` for both `_Z3sinf` and `sin`.
pub fn base_name(symbol: &str) -> &str {
    Parser::new(symbol).and_then(|mut parser| parser.source_name()).unwrap_or(symbol)
}

/// A type with its own qualifiers, which only a pointer to it keeps.
type Qualified = (Qualifiers, CType);

struct Parser<'a> {
    rest: &'a str,
    depth: u32,
    substitutions: Vec<Qualified>,
    template_args: Vec<Qualified>,
}

impl<'a> Parser<'a> {
    fn new(symbol: &'a str) -> Option<Self> {
        let rest = symbol.strip_prefix("_Z")?;
        Some(Parser { rest, depth: 0, substitutions: Vec::new(), template_args: Vec::new() })
    }

    fn eat(&mut self, prefix: &str) -> bool {
        self.rest.strip_prefix(prefix).map(|rest| self.rest = rest).is_some()
    }

    fn expect(&mut self, prefix: &str) -> Option<()> {
        self.eat(prefix).then_some(())
    }

    fn take_while(&mut self, wanted: impl Fn(char) -> bool) -> &'a str {
        let (taken, rest) = self.rest.split_at(self.rest.find(|c| !wanted(c)).unwrap_or(self.rest.len()));
        self.rest = rest;
        taken
    }

    fn number<T: std::str::FromStr>(&mut self) -> Option<T> {
        self.take_while(|c| c.is_ascii_digit()).parse().ok()
    }

    fn source_name(&mut self) -> Option<&'a str> {
        let length = self.number()?;
        let (name, rest) = self.rest.split_at_checked(length)?;
        self.rest = rest;
        Some(name)
    }

    /// The position that the rest of `S_`, `S0_`, `T_`, `T0_` and so on stands for.
    fn position(&mut self, radix: u32) -> Option<usize> {
        let digits = self.take_while(|c| c.is_ascii_digit() || c.is_ascii_uppercase());
        self.expect("_")?;
        if digits.is_empty() { Some(0) } else { usize::from_str_radix(digits, radix).ok()?.checked_add(1) }
    }

    fn remember(&mut self, qualified: Qualified) -> Option<Qualified> {
        (self.substitutions.len() < MAX_SUBSTITUTIONS).then(|| self.substitutions.push(qualified.clone()))?;
        Some(qualified)
    }

    fn remember_plain(&mut self, ty: CType) -> Option<Qualified> {
        self.remember((Qualifiers::default(), ty))
    }

    /// The scope, the name, and whether the function is a template instance.
    fn function_name(&mut self) -> Option<(Vec<&'a str>, &'a str, bool)> {
        let nested = self.eat("N");
        self.take_while(|c| c == 'L' || (nested && c == 'K'));
        let mut scope = Vec::new();
        let mut name = self.source_name()?;
        loop {
            let is_template = self.rest.starts_with('I');
            if is_template {
                self.remember_plain(CType::named(name))?;
                match self.template_arguments() {
                    Some(arguments) => self.template_args = arguments,
                    // Nothing after arguments of an unknown form can be read, but the name stands.
                    None => self.rest = "",
                }
            }
            if !nested || self.eat("E") || self.rest.is_empty() {
                return Some((scope, name, is_template));
            }
            self.remember_plain(CType::named(name))?;
            scope.push(name);
            name = self.source_name()?;
        }
    }

    fn template_arguments(&mut self) -> Option<Vec<Qualified>> {
        self.expect("I")?;
        self.list()
    }

    /// Types or template arguments, up to an `E`.
    fn list(&mut self) -> Option<Vec<Qualified>> {
        let mut items = Vec::new();
        while !self.eat("E") {
            items.push(self.qualified()?);
        }
        Some(items)
    }

    fn ty(&mut self) -> Option<CType> {
        self.qualified().map(|(_, ty)| ty)
    }

    fn qualified(&mut self) -> Option<Qualified> {
        if self.depth == MAX_DEPTH {
            return None;
        }
        self.depth += 1;
        let parsed = self.qualified_at_depth();
        self.depth -= 1;
        parsed
    }

    fn qualified_at_depth(&mut self) -> Option<Qualified> {
        if let Some((_, ty)) = CODES.iter().find(|(code, _)| self.eat(code)) {
            return Some((Qualifiers::default(), ty.clone()));
        }
        let before = self.rest.len();
        let qualifiers = self.qualifiers()?;
        if self.rest.len() != before {
            let ty = self.ty()?;
            return self.remember((qualifiers, ty));
        }
        if self.eat("T") {
            let position = self.position(10)?;
            return self.remember(self.template_args.get(position)?.clone());
        }
        if self.eat("L") {
            self.ty()?;
            self.take_while(|c| c != 'E');
            self.expect("E")?;
            return Some((Qualifiers::default(), CType::Other));
        }
        if self.eat("J") {
            return self.list().map(|_| (Qualifiers::default(), CType::Other));
        }
        if self.rest.starts_with(|c: char| c.is_ascii_digit() || c == 'N' || c == 'S') {
            return self.named();
        }
        let ty = self.compound()?;
        self.remember_plain(ty)
    }

    /// All the qualifiers of one type: together with it they make a single substitution.
    fn qualifiers(&mut self) -> Option<Qualifiers> {
        let mut qualifiers = Qualifiers::default();
        loop {
            if self.eat("K") {
                qualifiers.is_const = true;
            } else if self.eat("V") {
                qualifiers.is_volatile = true;
            } else if self.rest.starts_with("U7_Atomic") || self.rest.starts_with("U13block_pointer") {
                return Some(qualifiers);
            } else if self.eat("U") {
                qualifiers.space = address_space(self.source_name()?).unwrap_or(qualifiers.space);
            } else if !self.eat("r") {
                return Some(qualifiers);
            }
        }
    }

    fn compound(&mut self) -> Option<CType> {
        if self.eat("P") || self.eat("R") || self.eat("O") {
            let (qualifiers, to) = self.qualified()?;
            Some(CType::pointer(qualifiers, to))
        } else if self.eat("Dv") {
            let count = self.number()?;
            self.expect("_")?;
            Some(CType::Vector(count, Rc::new(self.ty()?)))
        } else if self.eat("A") {
            let count = self.number()?;
            self.expect("_")?;
            Some(CType::Array(count, Rc::new(self.ty()?)))
        } else if self.eat("U7_Atomic") {
            Some(CType::Atomic(Rc::new(self.ty()?)))
        } else if self.eat("U13block_pointerF") {
            let params = self.list()?.into_iter().skip(1).map(|(_, ty)| ty);
            let block = CType::Block(params.filter(|ty| *ty != CType::Void).collect());
            self.remember_plain(CType::Other)?;
            Some(block)
        } else if self.eat("F") {
            self.list().map(|_| CType::Other)
        } else if self.eat("Dp") {
            self.ty()
        } else if self.eat("u") {
            self.source_name().map(CType::named)
        } else {
            let signed = self.eat("DB");
            (signed || self.eat("DU")).then_some(())?;
            let bits = self.number()?;
            self.expect("_")?;
            Some(CType::Int { bits, signed })
        }
    }

    /// A name or a substitution, perhaps nested, perhaps with template arguments.
    fn named(&mut self) -> Option<Qualified> {
        let nested = self.eat("N");
        loop {
            self.eat("St");
            let mut last = if self.eat("S") {
                let position = self.position(36)?;
                self.substitutions.get(position)?.clone()
            } else {
                let name = self.source_name()?;
                self.remember_plain(CType::named(name))?
            };
            if self.rest.starts_with('I') {
                self.template_arguments()?;
                last = self.remember(last)?;
            }
            if !nested || self.eat("E") {
                return Some(last);
            }
        }
    }
}

fn address_space(qualifier: &str) -> Option<u32> {
    if let Some(number) = qualifier.strip_prefix("AS") {
        return number.parse().ok();
    }
    let name = qualifier.strip_prefix("CL").or_else(|| qualifier.strip_prefix("SY"))?;
    (0..).zip(NAMED_SPACES).find_map(|(number, known)| (known == name).then_some(number))
}
