//! The exact types that each operation needs of its operands, and gives its result.

use super::slots::{Slot, Slots, leaf_of, with_leaf};
use crate::ir::*;

/// How the pointers of an operation relate, where that is all there is to say about them.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Family {
    /// The result and the operands have one pointee.
    Forwards,
    /// The operands have one pointee.
    Compares,
    Other,
}

#[inline]
pub(super) fn family(op: &Op) -> Family {
    use spirv::Op::*;
    match *op {
        Op::Phi
        | Op::Select
        | Op::Freeze
        | Op::Cast(CastOp::AddrSpaceCast)
        | Op::ExtractElement
        | Op::InsertElement
        | Op::Shuffle => Family::Forwards,
        Op::ICmp(_) => Family::Compares,
        Op::Spirv { op: SpirvOp::Core(opcode), signature } => match spirv::Op::from_u32(opcode.into()) {
            // Drivers make it a call, and have the function only for the pointee in its name.
            Some(GenericCastToPtrExplicit) if signature.is_some() => Family::Other,
            Some(PtrCastToGeneric | GenericCastToPtr | GenericCastToPtrExplicit | CopyObject | Select) => {
                Family::Forwards
            }
            Some(PtrEqual | PtrNotEqual | PtrDiff) => Family::Compares,
            _ => Family::Other,
        },
        _ => Family::Other,
    }
}

/// Whether a value can be given any pointee at no cost.
pub(super) fn is_flexible(cx: &Context, value: Value) -> bool {
    value.as_const().is_some_and(|id| matches!(cx[id], Constant::Null | Constant::Undef | Constant::Poison))
}

/// An instruction or a constant expression, whose operands have their final types.
pub(super) struct TypedOperation<'a> {
    pub op: &'a mut Op,
    /// The type that its users expect, and the slot of that type's leaf.
    pub ty: TypeId,
    pub leaf: Option<Slot>,
    pub operands: &'a [Value],
    /// The types that the operands have, which become those that they need.
    pub types: &'a mut [TypeId],
}

impl Slots<'_> {
    /// Makes the types in the operation exact. Returns the type that its result then has.
    pub(super) fn require(&mut self, operation: TypedOperation) -> TypeId {
        let (cx, TypedOperation { op, ty, leaf, operands, types }) = (self.cx, operation);
        match (family(op), op, types) {
            (Family::Forwards, _, types) => {
                let pointee = leaf_of(cx, ty).and_then(|pointer| cx.pointee(pointer));
                types.iter_mut().for_each(|operand| *operand = self.forwarded(*operand, ty, pointee));
            }
            (Family::Compares, _, [left, right]) if is_flexible(cx, operands[0]) => *left = *right,
            (Family::Compares, _, [left, right]) => *right = *left,
            (_, Op::Alloca { allocated, .. }, _) => {
                *allocated = leaf.and_then(|pointee| self.resolve(pointee)).unwrap_or(*allocated);
                return self.pointing(ty, Some(*allocated));
            }
            (_, Op::Load { .. }, [pointer]) => *pointer = self.pointing(*pointer, Some(ty)),
            (_, Op::Store { .. }, [value, pointer]) => {
                let held = cx.pointee(*pointer).filter(|&held| cx.same_shape(held, *value));
                *value = held.filter(|_| is_flexible(cx, operands[0])).unwrap_or(*value);
                *pointer = self.pointing(*pointer, Some(*value));
            }
            (_, Op::AtomicRmw { .. }, [pointer, value]) => (*pointer, *value) = (self.pointing(*pointer, Some(ty)), ty),
            (_, Op::CmpXchg { .. }, [pointer, expected, new]) => {
                let held = cx.member(ty, 0).unwrap_or(*expected);
                (*pointer, *expected, *new) = (self.pointing(*pointer, Some(held)), held, held);
            }
            (_, Op::Gep { source, .. }, [pointer, _, ..]) => {
                let inner = leaf_of(cx, *source).and(leaf).and_then(|pointee| self.inner(pointee));
                *source = self.value_type(*source, inner);
                *pointer = self.pointing(*pointer, Some(*source));
                return self.pointing(ty, cx.indexed_type(*source, &operands[2..]));
            }
            (_, Op::Gep { source, .. }, [pointer]) => {
                (*pointer, *source) = (ty, cx.pointee(ty).unwrap_or(*source));
            }
            (_, Op::ExtractValue, [aggregate, ..]) => return cx.indexed_type(*aggregate, &operands[1..]).unwrap_or(ty),
            (_, Op::InsertValue, [aggregate, member, ..]) => {
                (*aggregate, *member) = (ty, cx.indexed_type(ty, &operands[2..]).unwrap_or(*member));
            }
            (_, Op::Call { signature, .. }, [callee, arguments @ ..]) => {
                return self.require_call(signature, ty, callee, arguments);
            }
            (_, Op::Spirv { signature: Some(signature), .. }, types) => {
                return self.require_hinted(*signature, ty, types);
            }
            _ => {}
        }
        ty
    }

    /// The type that an operand needs in order to become `result`.
    fn forwarded(&mut self, operand: TypeId, result: TypeId, pointee: Option<TypeId>) -> TypeId {
        if leaf_of(self.cx, operand).is_some() && self.cx.target_name(result).is_some() {
            with_leaf(self.cx, operand, result)
        } else if pointee.is_some() {
            self.pointing(operand, pointee)
        } else if self.cx.same_shape(operand, result) {
            result
        } else {
            operand
        }
    }

    /// A call that disagrees with its callee's type goes through a cast of the callee.
    fn require_call(
        &mut self,
        signature: &mut TypeId,
        ty: TypeId,
        callee: &mut TypeId,
        arguments: &mut [TypeId],
    ) -> TypeId {
        let cx = self.cx;
        let Some(old) = cx.signature(*signature) else { return ty };
        let fits = |new: &Signature| {
            let alike =
                |(&a, &b): (&TypeId, &TypeId)| cx.same_shape(a, b) || cx.is_pointer(a) && cx.target_name(b).is_some();
            (new.variadic, new.params.len()) == (old.variadic, old.params.len())
                && old.params.iter().zip(&new.params).chain([(&old.result, &new.result)]).all(alike)
        };
        match cx.pointee(*callee).and_then(|pointee| Some((pointee, cx.signature(pointee).filter(|new| fits(new))?))) {
            Some((pointee, new)) => {
                *signature = pointee;
                arguments.iter_mut().zip(&new.params).for_each(|(argument, &param)| *argument = param);
                new.result
            }
            None => {
                *signature = signature_from(cx, old, ty, arguments);
                *callee = self.pointing(*callee, Some(*signature));
                ty
            }
        }
    }

    fn require_hinted(&mut self, signature: TypeId, ty: TypeId, operands: &mut [TypeId]) -> TypeId {
        let cx = self.cx;
        let Some(signature) = cx.signature(signature) else { return ty };
        // An atomic on a pointer returns exactly what its operand points to.
        let mut fixed_result = cx.pointee(signature.result).is_some();
        for (operand, &param) in operands.iter_mut().zip(&signature.params) {
            if let Some(pointee) = cx.pointee(param) {
                let required = self.settle(param);
                *operand = self.pointing(*operand, cx.pointee(required));
                fixed_result |= cx.is_pointer(pointee) && pointee == signature.result;
            } else if fixed_result && param == signature.result {
                *operand = self.settle(param);
            }
        }
        if fixed_result { self.settle(signature.result) } else { ty }
    }
}

/// A signature like `old`, with the types that a call has.
pub(super) fn signature_from(cx: &Context, old: &Signature, result: TypeId, arguments: &[TypeId]) -> TypeId {
    let params = arguments.iter().copied().take(old.params.len()).collect();
    cx.intern_type(Type::Function(Signature { result, params, variadic: old.variadic }))
}
