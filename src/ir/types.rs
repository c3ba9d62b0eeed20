//! Types, and the questions that passes ask of them.

mod map;

use std::num::NonZeroU32;
use std::sync::OnceLock;

pub use self::map::TypeMap;
use super::context::StructSlot;
use super::{CastOp, Context, Handle, Symbol, Value};

/// An interned type. `cx[id]` is the [`Type`].
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Debug)]
pub struct TypeId(NonZeroU32);

impl Handle for TypeId {
    #[inline]
    fn new(index: usize) -> Self {
        Self::at(index as u32)
    }
    #[inline]
    fn index(self) -> usize {
        self.0.get() as usize - 1
    }
}

/// The types that every context starts with, in the order of the constants of [`TypeId`].
pub(super) const PREDEFINED: [Type; 12] = [
    Type::Void,
    Type::Int(1),
    Type::Int(8),
    Type::Int(16),
    Type::Int(32),
    Type::Int(64),
    Type::Float(FloatKind::Half),
    Type::Float(FloatKind::Single),
    Type::Float(FloatKind::Double),
    Type::Label,
    Type::Metadata,
    Type::Token,
];

impl TypeId {
    pub const VOID: Self = Self::at(0);
    pub const BOOL: Self = Self::at(1);
    pub const I8: Self = Self::at(2);
    pub const I16: Self = Self::at(3);
    pub const I32: Self = Self::at(4);
    pub const I64: Self = Self::at(5);
    pub const F16: Self = Self::at(6);
    pub const F32: Self = Self::at(7);
    pub const F64: Self = Self::at(8);
    pub const LABEL: Self = Self::at(9);
    pub const METADATA: Self = Self::at(10);
    pub const TOKEN: Self = Self::at(11);

    const fn at(index: u32) -> Self {
        Self(NonZeroU32::MIN.saturating_add(index))
    }
}

super::handle! {
    /// A named struct, which is distinct from every other. `cx[id]` is the [`Struct`].
    StructId
}

#[derive(Clone, PartialEq, Eq, Hash, Debug)]
pub enum Type {
    Void,
    Label,
    Metadata,
    Token,
    Int(u32),
    Float(FloatKind),
    Pointer {
        space: AddressSpace,
        pointee: Option<TypeId>,
    },
    Vector {
        element: TypeId,
        lanes: u32,
    },
    Array {
        element: TypeId,
        length: u64,
    },
    /// Equal to any other of the same fields.
    LiteralStruct {
        fields: Box<[TypeId]>,
        packed: bool,
    },
    Struct(StructId),
    Function(Signature),
    /// LLVM's `target("name", types..., ints...)`: images, samplers, events, pipes, matrices.
    Target {
        name: Symbol,
        types: Box<[TypeId]>,
        ints: Box<[u32]>,
    },
}

#[derive(Clone, PartialEq, Eq, Hash, Debug)]
pub struct Signature {
    pub result: TypeId,
    pub params: Box<[TypeId]>,
    pub variadic: bool,
}

#[derive(Clone, Debug)]
pub struct Struct {
    /// Need not be unique: writers make it so.
    pub name: Option<Symbol>,
    /// `None` while the struct is opaque.
    pub fields: Option<Box<[TypeId]>>,
    pub packed: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum FloatKind {
    Half,
    BFloat,
    Single,
    Double,
    /// A format that only SPIR-V has, with its `FPEncoding`.
    Encoded {
        bits: u8,
        encoding: u32,
    },
}

impl FloatKind {
    pub fn bits(self) -> u32 {
        match self {
            Self::Half | Self::BFloat => 16,
            Self::Single => 32,
            Self::Double => 64,
            Self::Encoded { bits, .. } => bits.into(),
        }
    }
}

/// An LLVM address space. The constants are those of the SPIR targets.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Debug, Default)]
pub struct AddressSpace(pub u32);

impl AddressSpace {
    pub const PRIVATE: Self = Self(0);
    pub const GLOBAL: Self = Self(1);
    pub const CONSTANT: Self = Self(2);
    pub const LOCAL: Self = Self(3);
    pub const GENERIC: Self = Self(4);
    pub const GLOBAL_DEVICE: Self = Self(5);
    pub const GLOBAL_HOST: Self = Self(6);
    pub const INPUT: Self = Self(7);
    pub const OUTPUT: Self = Self(8);
    pub const CODE_SECTION: Self = Self(9);
}

/// Making types.
impl Context {
    pub fn intern_type(&self, ty: Type) -> TypeId {
        TypeId::new(self.types.intern(ty))
    }

    /// Every type made so far, whether the module still uses it or not.
    pub fn all_types(&self) -> impl Iterator<Item = (TypeId, &Type)> {
        self.types.items.iter().enumerate().map(|(index, ty)| (TypeId::new(index), ty))
    }

    pub fn named_structs(&self) -> impl Iterator<Item = TypeId> {
        self.all_types().filter(|(_, ty)| matches!(ty, Type::Struct(_))).map(|(id, _)| id)
    }

    pub fn int_type(&self, bits: u32) -> TypeId {
        match bits {
            1 => TypeId::BOOL,
            8 => TypeId::I8,
            16 => TypeId::I16,
            32 => TypeId::I32,
            64 => TypeId::I64,
            _ => self.intern_type(Type::Int(bits)),
        }
    }

    pub fn opaque_pointer(&self, space: AddressSpace) -> TypeId {
        self.intern_type(Type::Pointer { space, pointee: None })
    }

    pub fn pointer_to(&self, pointee: TypeId, space: AddressSpace) -> TypeId {
        self.intern_type(Type::Pointer { space, pointee: Some(pointee) })
    }

    pub fn vector_type(&self, element: TypeId, lanes: u32) -> TypeId {
        self.intern_type(Type::Vector { element, lanes })
    }

    pub fn array_type(&self, element: TypeId, length: u64) -> TypeId {
        self.intern_type(Type::Array { element, length })
    }

    pub fn literal_struct(&self, fields: &[TypeId]) -> TypeId {
        self.intern_type(Type::LiteralStruct { fields: fields.into(), packed: false })
    }

    pub fn function_type(&self, result: TypeId, params: &[TypeId]) -> TypeId {
        self.intern_type(Type::Function(Signature { result, params: params.into(), variadic: false }))
    }

    pub fn target_type(&self, name: &str, types: &[TypeId], ints: &[u32]) -> TypeId {
        self.intern_type(Type::Target { name: self.symbol(name), types: types.into(), ints: ints.into() })
    }

    /// A new named struct, opaque until [`Self::set_fields`].
    pub fn new_struct(&self, name: Option<Symbol>) -> TypeId {
        let definition = Struct { name, fields: None, packed: false };
        let index = self.structs.push(StructSlot { definition, next: OnceLock::new() });
        self.intern_type(Type::Struct(StructId::new(index)))
    }

    /// Gives a named struct its fields, or new ones. Each call makes reading it one step longer.
    pub fn set_fields(&self, ty: TypeId, fields: &[TypeId], packed: bool) {
        let Type::Struct(id) = self[ty] else { return };
        let slot = self.structs[id.index()].last();
        let definition = Struct { name: slot.definition.name, fields: Some(fields.into()), packed };
        slot.next.get_or_init(|| Box::new(StructSlot { definition, next: OnceLock::new() }));
    }

    /// A pointer, or a vector of them, that gives no hint. Any other type stays.
    pub fn without_pointee(&self, ty: TypeId) -> TypeId {
        self.address_space(ty).map_or(ty, |space| self.with_scalar(ty, self.opaque_pointer(space)))
    }

    /// The cast that leads from one type of pointer to another.
    pub fn pointer_cast_op(&self, from: TypeId, to: TypeId) -> CastOp {
        if self.address_space(from) == self.address_space(to) { CastOp::Bitcast } else { CastOp::AddrSpaceCast }
    }

    /// `scalar`, in as many lanes as `shape` has.
    pub fn with_scalar(&self, shape: TypeId, scalar: TypeId) -> TypeId {
        self.lanes(shape).map_or(scalar, |lanes| self.vector_type(scalar, lanes))
    }
}

/// Asking about types. The questions about scalars look through vectors.
impl Context {
    #[inline]
    pub fn scalar(&self, ty: TypeId) -> TypeId {
        match self[ty] {
            Type::Vector { element, .. } => element,
            _ => ty,
        }
    }

    pub fn lanes(&self, ty: TypeId) -> Option<u32> {
        match self[ty] {
            Type::Vector { lanes, .. } => Some(lanes),
            _ => None,
        }
    }

    pub fn int_bits(&self, ty: TypeId) -> Option<u32> {
        match self[self.scalar(ty)] {
            Type::Int(bits) => Some(bits),
            _ => None,
        }
    }

    pub fn float_kind(&self, ty: TypeId) -> Option<FloatKind> {
        match self[self.scalar(ty)] {
            Type::Float(kind) => Some(kind),
            _ => None,
        }
    }

    /// The width of an integer or a float.
    pub fn scalar_bits(&self, ty: TypeId) -> Option<u32> {
        self.int_bits(ty).or_else(|| self.float_kind(ty).map(FloatKind::bits))
    }

    pub fn address_space(&self, ty: TypeId) -> Option<AddressSpace> {
        match self[self.scalar(ty)] {
            Type::Pointer { space, .. } => Some(space),
            _ => None,
        }
    }

    #[inline]
    pub fn pointee(&self, ty: TypeId) -> Option<TypeId> {
        match self[self.scalar(ty)] {
            Type::Pointer { pointee, .. } => pointee,
            _ => None,
        }
    }

    pub fn is_pointer(&self, ty: TypeId) -> bool {
        matches!(self[ty], Type::Pointer { .. })
    }

    pub fn signature(&self, ty: TypeId) -> Option<&Signature> {
        match &self[ty] {
            Type::Function(signature) => Some(signature),
            _ => None,
        }
    }

    /// The fields of a literal struct, or of a named one that is not opaque.
    pub fn fields(&self, ty: TypeId) -> Option<&[TypeId]> {
        match &self[ty] {
            Type::LiteralStruct { fields, .. } => Some(fields),
            Type::Struct(id) => self[*id].fields.as_deref(),
            _ => None,
        }
    }

    pub fn is_packed(&self, ty: TypeId) -> bool {
        match self[ty] {
            Type::LiteralStruct { packed, .. } => packed,
            Type::Struct(id) => self[id].packed,
            _ => false,
        }
    }

    pub fn struct_name(&self, ty: TypeId) -> Option<&str> {
        let Type::Struct(id) = self[ty] else { return None };
        Some(&self[self[id].name?])
    }

    pub fn target_name(&self, ty: TypeId) -> Option<&str> {
        let Type::Target { name, .. } = self[ty] else { return None };
        Some(&self[name])
    }

    /// The type of a struct's field, or of any element of an array or a vector.
    pub fn member(&self, ty: TypeId, index: u64) -> Option<TypeId> {
        match self[ty] {
            Type::Vector { element, .. } | Type::Array { element, .. } => Some(element),
            _ => self.fields(ty)?.get(usize::try_from(index).ok()?).copied(),
        }
    }

    pub fn member_count(&self, ty: TypeId) -> Option<u64> {
        match self[ty] {
            Type::Vector { lanes, .. } => Some(lanes.into()),
            Type::Array { length, .. } => Some(length),
            _ => Some(self.fields(ty)?.len() as u64),
        }
    }

    /// The types that a type is made of, in the order of LLVM's text.
    pub fn type_parts(&self, ty: TypeId) -> impl DoubleEndedIterator<Item = TypeId> {
        let (first, rest) = match &self[ty] {
            Type::Pointer { pointee, .. } => (*pointee, &[][..]),
            Type::Vector { element, .. } | Type::Array { element, .. } => (Some(*element), &[][..]),
            Type::Function(signature) => (Some(signature.result), &signature.params[..]),
            Type::Target { types, .. } => (None, &types[..]),
            _ => (None, self.fields(ty).unwrap_or_default()),
        };
        first.into_iter().chain(rest.iter().copied())
    }

    /// The member of `ty` that these constant, literal or run-time indices select.
    pub fn indexed_type(&self, ty: TypeId, indices: &[Value]) -> Option<TypeId> {
        indices.iter().try_fold(ty, |ty, &index| match self[ty] {
            Type::Vector { element, .. } | Type::Array { element, .. } => Some(element),
            _ => {
                // A vector of indices into a struct has one value in every lane.
                let lane = index.as_const().map(|id| self.const_member(id, 0).unwrap_or(id));
                self.member(ty, index.as_literal().map(u64::from).or_else(|| self.as_int(lane?)).unwrap_or(0))
            }
        })
    }

    /// Whether two types are equal once their pointees are ignored.
    pub fn same_shape(&self, a: TypeId, b: TypeId) -> bool {
        let all =
            |a: &[TypeId], b: &[TypeId]| a.len() == b.len() && a.iter().zip(b).all(|(&a, &b)| self.same_shape(a, b));
        a == b
            || match (&self[a], &self[b]) {
                (Type::Pointer { space: a, .. }, Type::Pointer { space: b, .. }) => a == b,
                (Type::Vector { element: x, .. }, Type::Vector { element: y, .. })
                | (Type::Array { element: x, .. }, Type::Array { element: y, .. }) => {
                    self.member_count(a) == self.member_count(b) && self.same_shape(*x, *y)
                }
                (Type::LiteralStruct { fields: a, packed: p }, Type::LiteralStruct { fields: b, packed: q }) => {
                    p == q && all(a, b)
                }
                (Type::Function(a), Type::Function(b)) => {
                    a.variadic == b.variadic && self.same_shape(a.result, b.result) && all(&a.params, &b.params)
                }
                _ => false,
            }
    }
}
