//! The bounds on a module, which keep it from exhausting the stack or the memory.
//!
//! They are the same for every input. Code that runs after [`check`] may recurse over types and constants, and may
//! write either out in full.

use super::{ConstId, Constant, Context, Module, SideTable, Type, TypeId};
use crate::error::{Error, ErrorKind, Result};

/// The most that a module may have of something.
#[derive(Clone, Copy, Debug)]
pub struct Limit {
    pub most: u32,
    /// What is wrong past it, up to the words "than the limit".
    excess: &'static str,
}

/// Types are counted twice: down to named structs, and down to pointers. Structs may point to each other in any chain.
pub const NESTING: Limit = Limit { most: 255, excess: "types or constants are nested more deeply" };
/// Counted as text spells them: a part once for each use, and a named struct as one.
pub const PARTS: Limit = Limit { most: 1 << 26, excess: "a type or a constant has more parts" };
pub const INTEGER_BITS: Limit = Limit { most: 1 << 16, excess: "an integer has more bits" };
pub const LANES: Limit = Limit { most: 1 << 16, excess: "a vector has more lanes" };
pub const VECTOR_BITS: Limit = Limit { most: 1 << 23, excess: "a vector has more bits" };
/// For what holds an integer or a vector that SPIR-V lacks, and so is moved in pieces.
pub const PIECES: Limit = Limit { most: 1 << 20, excess: "a load or a store takes more pieces" };
/// Likewise, for an initialiser that is laid out again byte by byte.
pub const INITIALIZER_BYTES: Limit = Limit { most: 1 << 28, excess: "an initialiser to be laid out has more bytes" };

impl Limit {
    /// `kind` says which input is at fault.
    pub fn check(self, found: impl Into<u64>, kind: ErrorKind) -> Result<()> {
        if found.into() > self.most.into() { Err(self.error(kind)) } else { Ok(()) }
    }

    pub fn error(self, kind: ErrorKind) -> Error {
        Error::new(kind, format!("{} than the limit of {}", self.excess, self.most))
    }
}

/// The size of a type or a constant.
#[derive(Clone, Copy, Default, Debug)]
pub struct Extent {
    pub depth: u32,
    pub parts: u32,
}

impl Extent {
    pub const LEAF: Self = Self { depth: 1, parts: 1 };

    /// With one more part.
    pub fn holding(self, part: Self) -> Self {
        Self { depth: self.depth.max(part.depth + 1), parts: self.parts.saturating_add(part.parts) }
    }

    pub fn check(self, kind: ErrorKind) -> Result<Self> {
        NESTING.check(self.depth, kind)?;
        PARTS.check(self.parts, kind).map(|()| self)
    }
}

/// Checks the width of an integer or a vector. Any other type passes.
pub fn check_width(cx: &Context, ty: &Type, kind: ErrorKind) -> Result<()> {
    match *ty {
        Type::Int(bits) => INTEGER_BITS.check(bits, ErrorKind::InvalidBitWidth),
        Type::Vector { element, lanes } => {
            LANES.check(lanes, kind)?;
            VECTOR_BITS.check(u64::from(lanes) * u64::from(cx.scalar_bits(element).unwrap_or(0)), kind)
        }
        _ => Ok(()),
    }
}

/// Checks every type and constant of a module that was read from LLVM IR. It relies on no other check.
pub fn check(module: &Module) -> Result<()> {
    check_types(module.cx)?;
    let mut known = SideTable::default();
    module.cx.all_constants().try_for_each(|(id, _)| constant_extent(module, &mut known, id, 1).map(drop))
}

/// The first half of [`check`], for a reader that has the types and is yet to rely on them.
pub fn check_types(cx: &Context) -> Result<()> {
    // A type may lead back to itself, but only through both a named struct and a pointer.
    let as_spelt = |ty: &Type| !matches!(ty, Type::Struct(_));
    let by_value = |ty: &Type| !matches!(ty, Type::Pointer { .. });
    [as_spelt, by_value].into_iter().try_for_each(|is_entered| {
        let mut types = TypeExtents { cx, is_entered, known: SideTable::default() };
        cx.all_types().try_for_each(|(id, _)| types.extent(id, 1).map(drop))
    })
}

const KIND: ErrorKind = ErrorKind::InvalidLlvmModule;

struct TypeExtents<'cx> {
    cx: &'cx Context,
    /// Whether the parts of a type count.
    is_entered: fn(&Type) -> bool,
    known: SideTable<TypeId, Option<Extent>>,
}

impl TypeExtents<'_> {
    /// `level` bounds the recursion, also where a struct holds itself.
    fn extent(&mut self, ty: TypeId, level: u32) -> Result<Extent> {
        if let Some(extent) = self.known[ty] {
            return Ok(extent);
        }
        let (cx, mut extent) = (self.cx, Extent::LEAF);
        NESTING.check(level, KIND)?;
        check_width(cx, &cx[ty], KIND)?;
        if (self.is_entered)(&cx[ty]) {
            for part in cx.type_parts(ty) {
                extent = extent.holding(self.extent(part, level + 1)?);
            }
        }
        if let Type::Struct(_) = cx[ty] {
            extent.parts = 1;
        }
        Ok(*self.known[ty].insert(extent.check(KIND)?))
    }
}

/// An alias counts as holding what it stands for, which takes its place later.
fn constant_extent(
    module: &Module,
    known: &mut SideTable<ConstId, Option<Extent>>,
    id: ConstId,
    level: u32,
) -> Result<Extent> {
    let aliasee = match module.cx[id] {
        Constant::Alias(alias) => Some(module.aliases[alias].aliasee),
        Constant::Aggregate(_) | Constant::Expr { .. } => None,
        _ => return Ok(Extent::LEAF),
    };
    if let Some(extent) = known[id] {
        return Ok(extent);
    }
    NESTING.check(level, KIND)?;
    let mut extent = Extent::LEAF;
    for part in module.cx[id].parts().chain(aliasee) {
        extent = extent.holding(constant_extent(module, known, part, level + 1)?);
    }
    Ok(*known[id].insert(extent.check(KIND)?))
}
