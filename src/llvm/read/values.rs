//! The numbering of values, and what instructions and constant expressions share.

use rustc_hash::FxHashMap;

use super::fields::{decode, undefined};
use super::types::Types;
use crate::error::{Error, Result};
use crate::ir::*;
use crate::llvm::bitcode::cursor::damaged;
use crate::llvm::bitcode::tables;

/// A value and its type.
pub type Typed = (Value, TypeId);

/// Stands for a constant whose type cannot be translated. Only debug information may use one, and loses it.
pub const REFUSED: Value = Value::Type(TypeId::VOID);

/// The module's values, and then those of one function. Each thread has its own, and so seldom takes a lock.
pub struct Values<'a> {
    pub cx: &'a Context,
    outer: &'a [Typed],
    pub own: Vec<Typed>,
    /// Why a constant is [`REFUSED`], if any is.
    pub refusal: Option<Error>,
    numbers: FxHashMap<(TypeId, u64), ConstId>,
    pointers: FxHashMap<AddressSpace, TypeId>,
}

impl<'a> Values<'a> {
    pub fn new(cx: &'a Context) -> Self {
        let (numbers, pointers) = Default::default();
        Self { cx, outer: &[], own: Vec::new(), refusal: None, numbers, pointers }
    }

    pub fn after(module: &'a Self) -> Self {
        Self { outer: &module.own, refusal: module.refusal.clone(), ..Self::new(module.cx) }
    }

    #[inline]
    pub fn count(&self) -> usize {
        self.outer.len() + self.own.len()
    }

    #[inline(always)]
    pub fn get(&self, number: u64) -> Option<Typed> {
        let number = usize::try_from(number).ok()?;
        number.checked_sub(self.outer.len()).map_or_else(|| self.outer.get(number), |own| self.own.get(own)).copied()
    }

    #[inline]
    pub fn constant(&self, number: u64) -> Result<ConstId> {
        match (self.get(number), &self.refusal) {
            (Some((Value::Const(id), _)), _) => Ok(id),
            (Some((REFUSED, _)), Some(refusal)) => Err(refusal.clone()),
            _ => Err(undefined("a constant")),
        }
    }

    /// The integer or the float with the low bits of `bits`, in every lane if the type is a vector.
    #[inline]
    pub fn number(&mut self, ty: TypeId, bits: u64) -> Result<ConstId> {
        if let Some(&known) = self.numbers.get(&(ty, bits)) {
            return Ok(known);
        }
        let cx = self.cx;
        let id = match cx[cx.scalar(ty)] {
            Type::Int(_) => cx.signed_int(ty, bits as i64),
            Type::Float(kind) => {
                let unused = 64 - kind.bits();
                cx.splat(ty, cx.constant(cx.scalar(ty), Constant::Float(bits << unused >> unused)))
            }
            _ => return Err(damaged("a number is of a type that has none")),
        };
        self.numbers.insert((ty, bits), id);
        Ok(id)
    }

    #[inline]
    pub fn pointer(&mut self, space: AddressSpace) -> TypeId {
        *self.pointers.entry(space).or_insert_with(|| self.cx.opaque_pointer(space))
    }

    /// The type that `getelementptr` gives, whose pointee is left to inference. `lanes` are those of any index.
    #[inline]
    pub fn address_type(&mut self, base: TypeId, lanes: Option<u32>) -> Result<TypeId> {
        if let (Type::Pointer { pointee: None, .. }, None) = (&self.cx[base], lanes) {
            return Ok(base);
        }
        let space = self.cx.address_space(base).ok_or_else(|| damaged("what is indexed is no pointer"))?;
        let pointer = self.pointer(space);
        Ok(self.cx.lanes(base).or(lanes).map_or(pointer, |lanes| self.cx.vector_type(pointer, lanes)))
    }
}

#[inline]
pub fn binary(cx: &Context, field: u64, ty: TypeId) -> Result<BinaryOp> {
    decode("operation", field, |field| tables::binary(field, cx.float_kind(ty).is_some()))
}

/// Bytes are read as integers, so a `bitcast` between them and pointers becomes a conversion.
#[inline]
pub fn cast(cx: &Context, types: &Types, field: u64, from: TypeId, to: TypeId) -> Result<CastOp> {
    Ok(match decode("cast", field, tables::cast)? {
        CastOp::Bitcast if types.has_bytes => match (cx.address_space(from), cx.address_space(to)) {
            (Some(_), None) => CastOp::PtrToInt,
            (None, Some(_)) => CastOp::IntToPtr,
            _ => CastOp::Bitcast,
        },
        other => other,
    })
}

/// Appends the lanes of a shuffle's mask as literals.
pub fn append_mask(cx: &Context, mask: ConstId, operands: &mut Operands) -> Result<u32> {
    let malformed = || damaged("the mask of a shuffle is malformed");
    let lanes = cx.lanes(cx.const_type(mask)).ok_or_else(malformed)?;
    let lane = |id: ConstId| match cx[id] {
        Constant::Null => Some(0),
        Constant::Undef | Constant::Poison => Some(UNDEFINED_LANE),
        Constant::Int(lane) => lane.try_into().ok(),
        _ => None,
    };
    for index in 0..lanes as usize {
        let member = if let Constant::Aggregate(members) = &cx[mask] { members.get(index) } else { Some(&mask) };
        operands.push(Value::Literal(member.copied().and_then(lane).ok_or_else(malformed)?));
    }
    Ok(lanes)
}
