//! Masked loads and stores, which are one conditional access for each lane, and masked division.

use super::Call;
use crate::error::{Result, bail};
use crate::ir::*;
use crate::passes::lower::emitter::{Emitter, align_at, overloaded_name};
use crate::passes::lower::memory::{has_byte_lanes, member_offset};

/// Where the lanes are in memory.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Addresses {
    /// One after another.
    Consecutive,
    /// One after another, without those that are switched off.
    Packed,
    /// Each at its own pointer.
    Given,
}

struct Lane {
    pointer: Value,
    align: u32,
    enabled: Value,
}

impl Addresses {
    fn is_native(self, e: &Emitter, ty: TypeId) -> bool {
        self == Self::Given && e.target.pointer_vectors && !e.target.lacks(ty)
    }

    /// The lanes of a vector of type `ty`. The mask is the argument after the one at `index`, which is the address.
    fn lanes(self, e: &mut Emitter, call: &Call, index: usize, ty: TypeId) -> Result<Vec<Lane>> {
        if self != Self::Given && !has_byte_lanes(e.target, ty) {
            bail!(InvalidFunctionCall, "{}: its lanes are not whole bytes", call.name);
        }
        let (mask, stride) = (e.lanes(call.args[index + 1]), member_offset(e.target, ty, 1));
        let mut pointers = e.lanes(call.args[index]);
        for (lane, &enabled) in mask[..mask.len() - pointers.len()].iter().enumerate() {
            let (size_type, zero) = (e.module.size_type(), e.cx.zero(e.module.size_type()));
            let whole = e.cx.int(size_type, stride).into();
            let step = if self == Self::Packed { e.select(enabled, whole, zero) } else { whole };
            pointers.push(e.gep(TypeId::I8, pointers[lane], &[step], false));
        }
        let align = align_at(call.align(index), if self == Self::Given { 0 } else { stride });
        Ok(pointers.into_iter().zip(mask).map(|(pointer, enabled)| Lane { pointer, align, enabled }).collect())
    }
}

impl Lane {
    /// Gives what `access` does with the pointer and `value` if the lane is on, and otherwise `value` if it has a
    /// `result`.
    fn access(
        &self,
        e: &mut Emitter,
        value: Value,
        result: TypeId,
        access: fn(&mut Emitter, Value, Value, u32) -> Value,
    ) -> Value {
        match e.cx.as_int(self.enabled) {
            Some(0) => return value,
            Some(_) => return access(e, self.pointer, value, self.align),
            None => {}
        }
        let has_result = result != TypeId::VOID;
        let stem = format!("masked.{}.align{}", if has_result { "load" } else { "store" }, self.align);
        let name = overloaded_name(e, &stem, &[self.pointer, value]);
        e.call_helper(name, result, &[self.pointer, value, self.enabled], |e, params| {
            e.return_if(params[2], |e| Some(access(e, params[0], params[1], self.align)).filter(|_| has_result));
            has_result.then_some(params[1])
        })
    }
}

/// The instruction of `SPV_INTEL_masked_gather_scatter`, whose pointers point to the lanes of `vector`.
fn native(e: &mut Emitter, opcode: spirv::Op, ty: TypeId, vector: TypeId, operands: &[Value]) -> Rewrite {
    let cx = e.cx;
    let pointers = operands.iter().position(|operand| operand.as_literal().is_some()).unwrap_or(1) - 1;
    let mut params: Vec<TypeId> = operands.iter().map(|&operand| e.type_of(operand)).collect();
    let space = cx.address_space(params[pointers]).unwrap_or_default();
    params[pointers] = cx.with_scalar(vector, cx.pointer_to(cx.scalar(vector), space));
    let op = Op::Spirv { op: opcode.into(), signature: Some(cx.function_type(ty, &params)) };
    Rewrite::Replace(e.emit(op, ty, operands))
}

/// A lane that is switched off is divided by one, which is always defined.
pub(super) fn divide(e: &mut Emitter, call: &Call, op: BinaryOp) -> Value {
    let one = e.int_like(call.args[1], 1);
    let divisor = e.select(call.args[2], call.args[1], one);
    e.binary(op, call.args[0], divisor)
}

pub(super) fn load(e: &mut Emitter, call: &Call, addresses: Addresses) -> Result<Rewrite> {
    let (pointers, mask, fallback) = (call.args[0], call.args[1], call.args[2]);
    if addresses.is_native(e, call.ty) {
        let operands = [pointers, Value::Literal(call.align(0)), mask, fallback];
        return Ok(native(e, spirv::Op::MaskedGatherINTEL, call.ty, call.ty, &operands));
    }
    let (lanes, fallbacks, element) = (addresses.lanes(e, call, 0, call.ty)?, e.lanes(fallback), e.cx.scalar(call.ty));
    let load_lane = |(lane, fallback): (&Lane, Value)| {
        lane.access(e, fallback, element, |e, pointer, fallback, align| {
            let ty = e.type_of(fallback);
            e.load(ty, pointer, align)
        })
    };
    let values: Vec<Value> = lanes.iter().zip(fallbacks).map(load_lane).collect();
    Ok(Rewrite::Replace(e.compose(call.ty, &values)))
}

pub(super) fn store(e: &mut Emitter, call: &Call, addresses: Addresses) -> Result<Rewrite> {
    let (vector, ty) = (call.args[0], e.type_of(call.args[0]));
    if addresses.is_native(e, ty) {
        let operands = [vector, call.args[1], Value::Literal(call.align(1)), call.args[2]];
        return Ok(native(e, spirv::Op::MaskedScatterINTEL, TypeId::VOID, ty, &operands));
    }
    for (lane, value) in addresses.lanes(e, call, 1, ty)?.iter().zip(e.lanes(vector)) {
        lane.access(e, value, TypeId::VOID, |e, pointer, value, align| e.store(value, pointer, align));
    }
    Ok(Rewrite::Remove)
}
