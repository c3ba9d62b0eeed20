//! From a symbol to its intrinsic, and back. The symbol of an overloaded intrinsic ends with types.

use std::fmt::Write;
use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::{Form, Intrinsic};
use crate::ir::print::Dialect;
use crate::ir::{Context, FloatKind, Type, TypeId};

/// By current and former names.
static BY_NAME: LazyLock<FxHashMap<&str, Intrinsic>> = LazyLock::new(|| {
    let mut by_name = FxHashMap::with_capacity_and_hasher(Intrinsic::ALL.len(), Default::default());
    for &intrinsic in Intrinsic::ALL {
        let former = intrinsic.row().former.iter().filter_map(|former| former.name);
        by_name.extend(former.chain([intrinsic.name()]).map(|name| (name, intrinsic)));
    }
    by_name
});

/// Each start of a symbol that ends with a whole word, the longest first, and what follows it.
fn splits(symbol: &str) -> impl Iterator<Item = (&str, &str)> {
    let at_dots = symbol.rmatch_indices('.').map(|(dot, _)| (&symbol[..dot], &symbol[dot + 1..]));
    std::iter::once((symbol, "")).chain(at_dots)
}

/// Whether this can be the types at the end of a symbol, rather than more words of its name.
fn are_types(rest: &str) -> bool {
    let word = rest.split('.').next().unwrap_or_default();
    word.is_empty() || word == "tspirv" || word.contains(|each: char| each.is_ascii_digit() || each == '_')
}

/// The names that a symbol may be an overload of, the longest first.
pub(super) fn stems(symbol: &str) -> impl Iterator<Item = &str> {
    splits(symbol).filter(|(_, rest)| are_types(rest)).map(|(stem, _)| stem)
}

impl Intrinsic {
    /// What a function of this name is, in any release. Every name that starts with `llvm.` is an intrinsic's.
    pub fn of_symbol(symbol: &str) -> Option<Self> {
        if !symbol.starts_with("llvm.") {
            return None;
        }
        let row = |(stem, rest)| BY_NAME.get(stem).filter(|found| found.form().is_none() || are_types(rest));
        Some(splits(symbol).find_map(row).copied().unwrap_or(Self::Unknown))
    }

    /// The symbol of the overload that has this function type.
    pub fn symbol(self, cx: &Context, ty: TypeId) -> String {
        self.form().map_or_else(|| self.name().to_owned(), |form| form.symbol(cx, &Dialect::default(), ty))
    }

    /// What follows the name of this family in the symbol of one of its members.
    pub fn member(self, symbol: &str) -> &str {
        symbol.strip_prefix(self.name()).and_then(|rest| rest.strip_prefix('.')).unwrap_or_default()
    }
}

impl Form {
    /// The symbol of the overload that has this function type.
    pub fn symbol(&self, cx: &Context, dialect: &Dialect, ty: TypeId) -> String {
        with_types(cx, dialect, self.name, &self.prototype.overloads(cx, ty))
    }
}

impl Context {
    /// `stem`, then each of the types as the symbols of intrinsics spell it: `masked.load.p1.v2f16`.
    pub fn overloaded_name(&self, stem: &str, types: &[TypeId]) -> String {
        with_types(self, &Dialect::default(), stem, types)
    }
}

fn with_types(cx: &Context, dialect: &Dialect, stem: &str, types: &[TypeId]) -> String {
    let mut name = stem.to_owned();
    for &ty in types {
        name.push('.');
        mangle(cx, dialect, ty, &mut name);
    }
    name
}

fn mangle(cx: &Context, dialect: &Dialect, ty: TypeId, name: &mut String) {
    let ty = dialect.stand_in(ty);
    let (start, end) = match &cx[ty] {
        Type::Int(bits) => (format!("i{bits}"), ""),
        Type::Float(FloatKind::BFloat) => ("bf16".into(), ""),
        Type::Float(kind) => (format!("f{}", kind.bits()), ""),
        Type::Pointer { space, .. } => (format!("p{}", space.0), ""),
        Type::Vector { lanes, .. } => (format!("v{lanes}"), ""),
        Type::Array { length, .. } => (format!("a{length}"), ""),
        Type::LiteralStruct { .. } => ("sl_".into(), "s"),
        Type::Function(signature) => ("f_".into(), if signature.variadic { "varargf" } else { "f" }),
        Type::Struct(id) => {
            _ = write!(name, "s_{}s", cx.name_text(cx[*id].name));
            return;
        }
        Type::Target { name, .. } => (format!("t{}", &cx[*name]), "t"),
        Type::Void | Type::Label | Type::Metadata | Type::Token => ("isVoid".into(), ""),
    };
    name.push_str(&start);
    dialect.parts(cx, ty).for_each(|part| mangle(cx, dialect, part, name));
    name.push_str(end);
}
