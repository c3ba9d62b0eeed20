//! Checks the types, and keeps what the other checks ask of them.

use super::rules::{Rule, require};
use crate::ir::*;

/// A type, or the lanes of a vector.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Scalar {
    Int(u32),
    Float(u32),
    Pointer(AddressSpace),
    Target,
    Other,
}

#[derive(Clone, Copy)]
pub struct Facts {
    pub scalar: Scalar,
    /// 0 for what is no vector.
    pub lanes: u32,
    /// An instruction or a parameter can have the type.
    pub is_value: bool,
    pub is_sized: bool,
    /// It is or holds a pointer without a pointee.
    pub lacks_pointee: bool,
}

impl Facts {
    #[inline]
    pub fn is_int(self) -> bool {
        matches!(self.scalar, Scalar::Int(_))
    }

    #[inline]
    pub fn is_float(self) -> bool {
        matches!(self.scalar, Scalar::Float(_))
    }

    #[inline]
    pub fn is_pointer(self) -> bool {
        matches!(self.scalar, Scalar::Pointer(_))
    }

    #[inline]
    pub fn is_one_int(self) -> bool {
        self.is_int() && self.lanes == 0
    }

    #[inline]
    pub fn is_one_pointer(self) -> bool {
        self.is_pointer() && self.lanes == 0
    }

    /// The width of a number, or of all its lanes.
    pub fn bits(self) -> Option<u64> {
        let (Scalar::Int(bits) | Scalar::Float(bits)) = self.scalar else { return None };
        Some(u64::from(bits) * u64::from(self.lanes.max(1)))
    }

    /// Without a look at the members of an aggregate.
    fn shallow(cx: &Context, ty: TypeId) -> Self {
        let (scalar, lacks_pointee) = match cx[cx.scalar(ty)] {
            Type::Int(bits) => (Scalar::Int(bits), false),
            Type::Float(kind) => (Scalar::Float(kind.bits()), false),
            Type::Pointer { space, pointee } => (Scalar::Pointer(space), pointee.is_none()),
            Type::Target { .. } => (Scalar::Target, false),
            _ => (Scalar::Other, false),
        };
        let is_sized = is_sized(cx, ty);
        let is_value = is_sized || ty == TypeId::TOKEN;
        Self { scalar, lanes: cx.lanes(ty).unwrap_or(0), is_value, is_sized, lacks_pointee }
    }
}

/// Whether memory can hold a type. The members of an aggregate are taken to have been checked.
#[inline]
pub fn is_sized(cx: &Context, ty: TypeId) -> bool {
    match cx[ty] {
        Type::Void | Type::Label | Type::Metadata | Type::Token | Type::Function(_) => false,
        Type::Struct(id) => cx[id].fields.is_some(),
        _ => true,
    }
}

pub struct Types<'cx> {
    pub cx: &'cx Context,
    /// Whether pointees count when types are compared.
    pub exact: bool,
    facts: Vec<Facts>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Progress {
    Waiting,
    Begun,
    Done,
}

impl<'cx> Types<'cx> {
    pub fn new(cx: &'cx Context, stage: Stage) -> Result<Self, Rule> {
        let facts: Vec<Facts> = cx.all_types().map(|(ty, _)| Facts::shallow(cx, ty)).collect();
        let mut progress = vec![Progress::Waiting; facts.len()];
        let mut types = Self { cx, exact: stage == Stage::ExactPointees, facts };
        for ty in (0..progress.len()).map(TypeId::new) {
            require(types.is_well_formed(ty), Rule::TypeParts)?;
            types.take_in_members(ty, &mut progress)?;
        }
        Ok(types)
    }

    /// For a few questions about types that are known to be well formed.
    pub fn on_demand(cx: &'cx Context) -> Self {
        Self { cx, exact: false, facts: Vec::new() }
    }

    #[inline(always)]
    pub fn facts(&self, ty: TypeId) -> Facts {
        self.facts.get(ty.index()).copied().unwrap_or_else(|| Facts::shallow(self.cx, ty))
    }

    /// Whether a value of one type may stand where the other is wanted.
    #[inline(always)]
    pub fn same(&self, a: TypeId, b: TypeId) -> bool {
        a == b || !self.exact && self.cx.same_shape(a, b)
    }

    fn is_well_formed(&self, ty: TypeId) -> bool {
        let cx = self.cx;
        let is_member = |part: TypeId| is_sized(cx, part) || matches!(cx[part], Type::Struct(_));
        match cx[ty] {
            Type::Int(bits) => bits > 0,
            Type::Vector { element, lanes } => {
                lanes > 0 && self.facts(element).lanes == 0 && self.facts(element).scalar != Scalar::Other
            }
            Type::Array { .. } | Type::LiteralStruct { .. } | Type::Struct(_) => cx.type_parts(ty).all(is_member),
            Type::Pointer { pointee, .. } => !matches!(pointee, Some(TypeId::LABEL | TypeId::METADATA | TypeId::TOKEN)),
            _ => true,
        }
    }

    /// Completes the facts of an aggregate with those of its members.
    fn take_in_members(&mut self, ty: TypeId, progress: &mut [Progress]) -> Result<Facts, Rule> {
        let cx = self.cx;
        let is_aggregate = matches!(cx[ty], Type::Array { .. } | Type::LiteralStruct { .. } | Type::Struct(_));
        if is_aggregate && progress[ty.index()] != Progress::Done {
            require(progress[ty.index()] == Progress::Waiting, Rule::TypeCycle)?;
            progress[ty.index()] = Progress::Begun;
            for part in cx.type_parts(ty) {
                let member = self.take_in_members(part, progress)?;
                self.facts[ty.index()].is_sized &= member.is_sized;
                self.facts[ty.index()].lacks_pointee |= member.lacks_pointee;
            }
            progress[ty.index()] = Progress::Done;
        }
        Ok(self.facts(ty))
    }
}
