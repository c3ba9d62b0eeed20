//! Constants.

pub mod fold;

use super::{AliasId, Context, FloatKind, FunctionId, GlobalId, Handle, InlineAsm, Op, Type, TypeId, Value, handle};

handle! {
    /// An interned constant. `cx[id]` is the [`Constant`], and `cx.const_type(id)` its type.
    ConstId
}

#[derive(Clone, PartialEq, Eq, Hash, Debug)]
pub enum Constant {
    /// An integer of up to 64 bits, zero-extended.
    Int(u64),
    /// An integer of over 64 bits: all its words, the lowest first.
    WideInt(Box<[u64]>),
    /// The bits of a float.
    Float(u64),
    /// Zero of any type but an integer or a float.
    Null,
    Undef,
    Poison,
    /// Every member of a vector, an array or a struct.
    Aggregate(Box<[ConstId]>),
    /// The address of a variable. Its type may be any pointer of the variable's address space.
    Global(GlobalId),
    Function(FunctionId),
    Alias(AliasId),
    /// An operation on constants, with the operands that the instruction has. Any pure [`Op`] may appear.
    Expr {
        op: Op,
        operands: Box<[Value]>,
    },
    /// A callee that is inline assembly.
    Asm(Box<InlineAsm>),
    /// A scalar specialisation constant.
    Spec {
        id: Option<u32>,
        default: ConstId,
    },
    /// Any other SPIR-V instruction with a result at module scope. Its type is void if it has no result type.
    /// `instance` keeps apart instructions that have equal operands and yet an identity, such as alias domains.
    Spirv {
        opcode: u32,
        operands: Box<[Value]>,
        instance: u32,
    },
}

impl Constant {
    #[inline]
    pub fn as_function(&self) -> Option<FunctionId> {
        match *self {
            Self::Function(id) => Some(id),
            _ => None,
        }
    }

    /// The constants that this one is made of.
    pub fn parts(&self) -> impl Iterator<Item = ConstId> {
        let (members, operands): (&[ConstId], &[Value]) = match self {
            Self::Aggregate(members) => (members, &[]),
            Self::Spec { default, .. } => (std::slice::from_ref(default), &[]),
            Self::Expr { operands, .. } | Self::Spirv { operands, .. } => (&[], operands),
            _ => (&[], &[]),
        };
        members.iter().copied().chain(operands.iter().filter_map(|operand| operand.as_const()))
    }
}

/// Making constants. Those of scalars fill every lane when the type is a vector.
impl Context {
    pub fn constant(&self, ty: TypeId, constant: Constant) -> ConstId {
        ConstId::new(self.constants.intern((ty, constant)))
    }

    /// `value`, truncated or zero-extended to the type.
    pub fn int(&self, ty: TypeId, value: u64) -> ConstId {
        self.wide_int(ty, &[value], 0)
    }

    /// `value`, truncated or sign-extended to the type.
    pub fn signed_int(&self, ty: TypeId, value: i64) -> ConstId {
        self.wide_int(ty, &[value as u64], (value >> 63) as u64)
    }

    /// The integer of these words, the lowest first, followed by as many of `fill` as the type needs.
    pub fn wide_int(&self, ty: TypeId, words: &[u64], fill: u64) -> ConstId {
        let bits = self.int_bits(ty).unwrap_or(64);
        let word = |index: u32| {
            let unused = 64u32.saturating_sub(bits - 64 * index);
            words.get(index as usize).copied().unwrap_or(fill) & u64::MAX.unbounded_shr(unused)
        };
        let constant = match bits {
            ..=64 => Constant::Int(word(0)),
            _ => Constant::WideInt((0..bits.div_ceil(64)).map(word).collect()),
        };
        self.splat(ty, self.constant(self.scalar(ty), constant))
    }

    pub fn i32(&self, value: u32) -> ConstId {
        self.constant(TypeId::I32, Constant::Int(value.into()))
    }

    pub fn i64(&self, value: u64) -> ConstId {
        self.constant(TypeId::I64, Constant::Int(value))
    }

    pub fn bool(&self, value: bool) -> ConstId {
        self.constant(TypeId::BOOL, Constant::Int(value.into()))
    }

    /// `value`, rounded to a float type that LLVM has.
    pub fn float(&self, ty: TypeId, value: f64) -> ConstId {
        let bits = match self.float_kind(ty) {
            Some(FloatKind::Half) => half::f16::from_f64(value).to_bits().into(),
            Some(FloatKind::BFloat) => half::bf16::from_f64(value).to_bits().into(),
            Some(FloatKind::Single) => (value as f32).to_bits().into(),
            _ => value.to_bits(),
        };
        self.splat(ty, self.constant(self.scalar(ty), Constant::Float(bits)))
    }

    pub fn zero(&self, ty: TypeId) -> ConstId {
        match self[ty] {
            Type::Int(_) => self.int(ty, 0),
            Type::Float(_) => self.constant(ty, Constant::Float(0)),
            _ => self.constant(ty, Constant::Null),
        }
    }

    pub fn undef(&self, ty: TypeId) -> ConstId {
        self.constant(ty, Constant::Undef)
    }

    /// A constant pointer with another pointee, in another address space, or both.
    pub fn cast_pointer(&self, pointer: ConstId, to: TypeId) -> ConstId {
        let from = self.const_type(pointer);
        let op = self.pointer_cast_op(from, to);
        match &self[pointer] {
            _ if from == to => pointer,
            plain @ (Constant::Null | Constant::Undef | Constant::Poison) => self.constant(to, plain.clone()),
            _ => self.constant(to, Constant::Expr { op: Op::Cast(op), operands: [pointer.into()].into() }),
        }
    }

    pub fn poison(&self, ty: TypeId) -> ConstId {
        self.constant(ty, Constant::Poison)
    }

    /// `scalar` in every lane of `ty`, or `scalar` itself if that is no vector.
    pub fn splat(&self, ty: TypeId, scalar: ConstId) -> ConstId {
        match self.lanes(ty) {
            None => scalar,
            Some(_) if self.is_zero(scalar) => self.zero(ty),
            Some(lanes) => self.constant(ty, Constant::Aggregate(vec![scalar; lanes as usize].into())),
        }
    }

    /// An array of `i8` with these bytes and a final NUL.
    pub fn c_string(&self, bytes: &[u8]) -> ConstId {
        let members: Box<[ConstId]> = bytes.iter().chain(&[0]).map(|&byte| self.int(TypeId::I8, byte.into())).collect();
        self.constant(self.array_type(TypeId::I8, members.len() as u64), Constant::Aggregate(members))
    }
}

/// Asking about constants.
impl Context {
    #[inline]
    pub fn const_type(&self, id: ConstId) -> TypeId {
        self.constants.items[id.index()].0
    }

    /// Every constant made so far, whether the module still uses it or not. Each comes after its parts.
    pub fn all_constants(&self) -> impl Iterator<Item = (ConstId, &Constant)> {
        self.constants.items.iter().enumerate().map(|(index, (_, constant))| (ConstId::new(index), constant))
    }

    /// The zero-extended value of a scalar integer constant of up to 64 bits.
    pub fn as_int(&self, value: impl Into<Value>) -> Option<u64> {
        match self[value.into().as_const()?] {
            Constant::Int(value) => Some(value),
            _ => None,
        }
    }

    /// The sign-extended value of a scalar integer constant of up to 64 bits.
    pub fn as_signed_int(&self, value: impl Into<Value>) -> Option<i64> {
        let id = value.into().as_const()?;
        let unused = 64u32.checked_sub(self.int_bits(self.const_type(id))?)?;
        Some((self.as_int(id)? as i64).unbounded_shl(unused).unbounded_shr(unused))
    }

    pub fn is_zero(&self, id: ConstId) -> bool {
        match &self[id] {
            Constant::Int(0) | Constant::Float(0) | Constant::Null => true,
            Constant::WideInt(words) => words.iter().all(|&word| word == 0),
            Constant::Aggregate(members) => members.iter().all(|&member| self.is_zero(member)),
            _ => false,
        }
    }

    pub fn is_undefined(&self, value: impl Into<Value>) -> bool {
        value.into().as_const().is_some_and(|id| matches!(self[id], Constant::Undef | Constant::Poison))
    }

    /// One member of a constant vector, array or struct, however that is spelt.
    pub fn const_member(&self, id: ConstId, index: u64) -> Option<ConstId> {
        let ty = self.member(self.const_type(id), index)?;
        match &self[id] {
            Constant::Aggregate(members) => members.get(index as usize).copied(),
            Constant::Null => Some(self.zero(ty)),
            Constant::Undef => Some(self.undef(ty)),
            Constant::Poison => Some(self.poison(ty)),
            _ => None,
        }
    }

    /// The bytes of a constant array of `i8`, up to its first NUL.
    pub fn as_c_string(&self, id: ConstId) -> Option<Vec<u8>> {
        if !matches!(self[self.const_type(id)], Type::Array { element: TypeId::I8, .. }) {
            return None;
        }
        match &self[id] {
            Constant::Null => Some(Vec::new()),
            Constant::Aggregate(members) => {
                let bytes = members.iter().map(|&member| self.as_int(member).map(|byte| byte as u8));
                bytes.take_while(|&byte| byte != Some(0)).collect()
            }
            _ => None,
        }
    }

    /// The constant that is left when pointer casts and indexing by zero are taken away.
    pub fn strip_pointer_casts(&self, mut id: ConstId) -> ConstId {
        while let Constant::Expr { op, operands } = &self[id]
            && let Some(Value::Const(source)) = op.same_address_as(self, operands)
        {
            id = source;
        }
        id
    }

    /// Rebuilds a constant from the bottom up. `replace` sees each part first, and may stand in for the whole of it.
    pub fn map_constant(&self, id: ConstId, replace: &mut impl FnMut(ConstId) -> Option<ConstId>) -> ConstId {
        if let Some(replacement) = replace(id) {
            return replacement;
        }
        let mut map = |operands: &[Value]| -> Box<[Value]> {
            operands
                .iter()
                .map(|&value| value.as_const().map_or(value, |id| self.map_constant(id, replace).into()))
                .collect()
        };
        let rebuilt = match &self[id] {
            Constant::Expr { op, operands } => Constant::Expr { op: *op, operands: map(operands) },
            &Constant::Spirv { opcode, ref operands, instance } => {
                Constant::Spirv { opcode, operands: map(operands), instance }
            }
            Constant::Aggregate(members) => {
                Constant::Aggregate(members.iter().map(|&id| self.map_constant(id, replace)).collect())
            }
            _ => return id,
        };
        if rebuilt == self[id] { id } else { self.constant(self.const_type(id), rebuilt) }
    }
}
