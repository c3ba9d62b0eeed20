//! The signatures that the overloads of an intrinsic may have.

use smallvec::SmallVec;

use crate::ir::{Context, Type, TypeId};

/// A signature with places for the overloaded types, which are numbered from 0, results first.
#[derive(Clone, Copy)]
pub struct Prototype {
    /// None is `void`, and several are a struct.
    pub results: &'static [Pattern],
    pub params: &'static [Pattern],
    pub variadic: bool,
}

/// The types that a result or a parameter may have.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pattern {
    Is(TypeId),
    /// Of a parameter whose argument must be a literal.
    Immediate(TypeId),
    /// A pointer that is not overloaded.
    Pointer,
    /// The same, and `i8*` under typed pointers.
    BytePointer,
    /// The next overloaded type.
    Any(Class),
    /// The next overloaded type, which has as many lanes as the first.
    Lanewise(Class),
    /// The overloaded type of this number.
    Same(usize),
    /// A boolean for each lane of the first overloaded type.
    Mask,
    /// One lane of the first overloaded type.
    Lane,
    /// One of this many equal parts of the first overloaded type.
    Part(u32),
}

/// A kind of type. The first three are scalars or vectors.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Class {
    Int,
    Float,
    Pointer,
    ScalarInt,
    ScalarPointer,
    Vector,
    IntVector,
    FloatVector,
    Value,
}

impl Class {
    fn has(self, cx: &Context, ty: TypeId) -> bool {
        match self {
            Self::Int => cx.int_bits(ty).is_some(),
            Self::Float => cx.float_kind(ty).is_some(),
            Self::Pointer => cx.address_space(ty).is_some(),
            Self::ScalarInt => matches!(cx[ty], Type::Int(_)),
            Self::ScalarPointer => cx.is_pointer(ty),
            Self::Vector => cx.lanes(ty).is_some(),
            Self::IntVector => Self::Vector.has(cx, ty) && Self::Int.has(cx, ty),
            Self::FloatVector => Self::Vector.has(cx, ty) && Self::Float.has(cx, ty),
            Self::Value => !matches!(cx[ty], Type::Void | Type::Label | Type::Metadata | Type::Function(_)),
        }
    }
}

impl Pattern {
    fn is_overloaded(self) -> bool {
        matches!(self, Self::Any(_) | Self::Lanewise(_))
    }

    fn matches(self, cx: &Context, ty: TypeId, overloads: &[TypeId]) -> bool {
        let first = overloads.first().copied().unwrap_or(TypeId::VOID);
        match self {
            Self::Is(fixed) | Self::Immediate(fixed) => ty == fixed,
            Self::Pointer | Self::BytePointer => cx.is_pointer(ty),
            Self::Any(class) => class.has(cx, ty),
            Self::Lanewise(class) => class.has(cx, ty) && cx.lanes(ty) == cx.lanes(first),
            Self::Same(number) => cx.same_shape(ty, overloads[number]),
            Self::Mask => cx.scalar(ty) == TypeId::BOOL && cx.lanes(ty) == cx.lanes(first),
            Self::Lane => cx.same_shape(ty, cx.scalar(first)),
            Self::Part(parts) => {
                cx.same_shape(cx.scalar(ty), cx.scalar(first))
                    && cx.lanes(ty).and_then(|lanes| lanes.checked_mul(parts)) == cx.lanes(first)
            }
        }
    }
}

impl Prototype {
    /// Each pattern with its type in a function type. `None` if their numbers differ.
    fn places(&self, cx: &Context, ty: TypeId) -> Option<SmallVec<[(Pattern, TypeId); 8]>> {
        let signature = cx.signature(ty)?;
        let results = match self.results.len() {
            0 if signature.result == TypeId::VOID => &[],
            0 | 1 => std::slice::from_ref(&signature.result),
            _ => cx.fields(signature.result)?,
        };
        let counts_agree = (results.len(), signature.params.len()) == (self.results.len(), self.params.len());
        let patterns = self.results.iter().chain(self.params).copied();
        (counts_agree && signature.variadic == self.variadic)
            .then(|| patterns.zip(results.iter().chain(&signature.params).copied()).collect())
    }

    /// The overloaded types of a function type.
    pub(super) fn overloads(&self, cx: &Context, ty: TypeId) -> SmallVec<[TypeId; 4]> {
        let places = self.places(cx, ty).into_iter().flatten();
        places.filter(|(pattern, _)| pattern.is_overloaded()).map(|(_, ty)| ty).collect()
    }

    /// Whether a function type is that of an overload.
    pub(super) fn fits(&self, cx: &Context, ty: TypeId) -> bool {
        let overloads = self.overloads(cx, ty);
        self.places(cx, ty).is_some_and(|places| places.iter().all(|&(each, ty)| each.matches(cx, ty, &overloads)))
    }

    /// Whether the symbol for this function type depends on how pointers are written.
    pub fn overloads_pointer(&self, cx: &Context, ty: TypeId) -> bool {
        self.overloads(cx, ty).iter().any(|&overload| cx.address_space(overload).is_some())
    }
}
