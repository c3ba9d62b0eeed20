//! Writes a mangled function name, as clang does for the SPIR target.

use super::{CODES, CType, Qualifiers};

/// The symbol of a function at file scope.
pub fn mangle(name: &str, params: &[CType]) -> String {
    let mut mangler = Mangler { out: String::from("_Z"), substitutions: Vec::new() };
    mangler.source_name(name);
    mangler.params(params);
    mangler.out
}

/// One type, on its own.
pub(super) fn mangle_type(ty: &CType) -> String {
    let mut mangler = Mangler { out: String::new(), substitutions: Vec::new() };
    mangler.ty(ty);
    mangler.out
}

struct Mangler<'a> {
    out: String,
    substitutions: Vec<(Qualifiers, &'a CType)>,
}

impl<'a> Mangler<'a> {
    fn source_name(&mut self, name: &str) {
        self.out += &name.len().to_string();
        self.out += name;
    }

    fn params(&mut self, params: &'a [CType]) {
        if params.is_empty() {
            self.out.push('v');
        }
        params.iter().for_each(|param| self.ty(param));
    }

    fn ty(&mut self, ty: &'a CType) {
        self.qualified(Qualifiers::default(), ty);
    }

    fn qualified(&mut self, qualifiers: Qualifiers, ty: &'a CType) {
        if let Some(position) = self.substitutions.iter().position(|known| *known == (qualifiers, ty)) {
            return self.substitution(position);
        }
        if qualifiers != Qualifiers::default() {
            self.qualifiers(qualifiers);
            self.ty(ty);
        } else if let Some((code, _)) = CODES.iter().find(|(_, coded)| coded == ty) {
            return self.out.push_str(code);
        } else {
            self.compound(ty);
        }
        self.substitutions.push((qualifiers, ty));
    }

    /// `S_`, then `S0_` and onwards in base 36.
    fn substitution(&mut self, position: usize) {
        let digits = std::iter::successors(position.checked_sub(1), |&n| (n >= 36).then_some(n / 36));
        let digits: Vec<char> = digits.filter_map(|n| char::from_digit((n % 36) as u32, 36)).collect();
        self.out.push('S');
        self.out.extend(digits.iter().rev().map(char::to_ascii_uppercase));
        self.out.push('_');
    }

    fn qualifiers(&mut self, qualifiers: Qualifiers) {
        if qualifiers.space != 0 {
            self.out.push('U');
            self.source_name(&format!("AS{}", qualifiers.space));
        }
        if qualifiers.is_volatile {
            self.out.push('V');
        }
        if qualifiers.is_const {
            self.out.push('K');
        }
    }

    fn compound(&mut self, ty: &'a CType) {
        match ty {
            CType::Int { bits, signed } => self.out += &format!("D{}{bits}_", if *signed { 'B' } else { 'U' }),
            CType::Vector(count, element) => self.wrapped(&format!("Dv{count}_"), element),
            CType::Array(count, element) => self.wrapped(&format!("A{count}_"), element),
            CType::Atomic(value) => self.wrapped("U7_Atomic", value),
            CType::Pointer(qualifiers, to) => {
                self.out.push('P');
                self.qualified(*qualifiers, to);
            }
            CType::Named(name) => self.source_name(name),
            CType::Block(params) => {
                self.out += "U13block_pointerFv";
                self.params(params);
                self.out.push('E');
                // The function type takes a number, though only a block refers to it.
                self.substitutions.push((Qualifiers { space: u32::MAX, ..Qualifiers::default() }, ty));
            }
            _ => unreachable!("every other type has a code"),
        }
    }

    fn wrapped(&mut self, prefix: &str, inner: &'a CType) {
        self.out += prefix;
        self.ty(inner);
    }
}
