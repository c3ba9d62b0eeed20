//! Says the divisions and the float conversions of integers of over 64 bits with shifts and additions, and the products
//! of very wide ones with a loop.

use spirv::OpenclStd100Op as Cl;

use crate::error::Result;
use crate::ir::*;
use crate::passes::lower::arithmetic::NARROW_BITS;
use crate::passes::lower::emitter::{Emitter, overloaded_name};
use crate::passes::lower::intrinsics::{bits, float};
use crate::passes::lower::target::Target;

pub fn expand_wide<'cx>(module: &mut Module<'cx>, target: &Target<'cx>, function: FunctionId) -> Result<()> {
    use {BinaryOp::*, CastOp::*};
    let wanted = |op: &Op| {
        matches!(op, Op::Binary(Mul | UDiv | SDiv | URem | SRem) | Op::Cast(UiToFp | SiToFp | FpToUi | FpToSi))
    };
    target.rewrite(module, function, wanted, |e, id| {
        let Inst { op, ty, .. } = e.body[id];
        let is_wide = |ty: TypeId| e.cx.int_bits(ty).is_some_and(|bits| bits > 64);
        Ok(Rewrite::Replace(match (op, &e.body[id].operands[..]) {
            (Op::Binary(Mul), &[left, right]) if e.width(left) > 2 * NARROW_BITS && !is_one_limb(e, right) => {
                multiply(e, left, right)
            }
            (Op::Binary(Mul), _) => return Ok(Rewrite::Keep),
            (Op::Binary(op), &[dividend, divisor]) if is_wide(ty) => divide(e, op, dividend, divisor),
            (Op::Cast(_), &[value]) if is_wide(ty) => from_float(e, value, ty),
            (Op::Cast(op), &[value]) if is_wide(e.type_of(value)) => to_float(e, value, ty, op == SiToFp),
            _ => return Ok(Rewrite::Keep),
        }))
    })
}

/// One row of the long multiplication at a time, since all rows take code of quadratic size.
fn multiply(e: &mut Emitter, left: Value, right: Value) -> Value {
    let (name, ty) = (overloaded_name(e, "mul", &[left]), e.type_of(left));
    e.call_helper(name, ty, &[left, right], |e, params| {
        let [product, ..] = e.iterate([e.int_like(params[0], 0), params[0], params[1]], |e, [product, left, right]| {
            let limb = e.resize(right, 64, false);
            let factor = e.resize(limb, e.width(left), false);
            let row = e.mul(left, factor);
            let next = [e.add(product, row), e.shift(BinaryOp::Shl, left, 64), e.shift(BinaryOp::LShr, right, 64)];
            (next, e.icmp_imm(IntPredicate::Ne, next[2], 0))
        });
        Some(product)
    })
}

/// Whether all limbs but the lowest are known to be zero, so that a product has one row.
fn is_one_limb(e: &Emitter, value: Value) -> bool {
    e.body.definition(value).is_some_and(|inst| inst.op == Op::Cast(CastOp::ZExt) && e.width(inst.operands[0]) <= 64)
}

/// The magnitude of a number, and whether it is negative if it has a sign.
fn magnitude(e: &mut Emitter, value: Value, signed: bool) -> (Value, Option<Value>) {
    let negative = signed.then(|| e.is_negative(value));
    (negative.map_or(value, |negative| e.negate_if(negative, value)), negative)
}

fn divide(e: &mut Emitter, op: BinaryOp, dividend: Value, divisor: Value) -> Value {
    let signed = matches!(op, BinaryOp::SDiv | BinaryOp::SRem);
    let is_remainder = matches!(op, BinaryOp::URem | BinaryOp::SRem);
    let (dividend, mut negative) = magnitude(e, dividend, signed);
    let (divisor, negative_divisor) = magnitude(e, divisor, signed);
    if !is_remainder {
        negative = negative.zip(negative_divisor).map(|(left, right)| e.xor(left, right));
    }
    let (name, pair) = (overloaded_name(e, "udivrem", &[dividend]), e.cx.literal_struct(&[e.type_of(dividend); 2]));
    let both = e.call_helper(name, pair, &[dividend, divisor], |e, params| {
        let (dividend, divisor) = (params[0], params[1]);
        divide_if_narrow(e, pair, dividend, divisor);
        let results = long_division(e, dividend, divisor);
        Some(e.compose(pair, &results))
    });
    let result = e.extract(both, is_remainder.into());
    negative.map_or(result, |negative| e.negate_if(negative, result))
}

/// Returns from the helper where the device's own division is wide enough.
fn divide_if_narrow(e: &mut Emitter, pair: TypeId, dividend: Value, divisor: Value) {
    let either = e.or(dividend, divisor);
    let high = e.shift(BinaryOp::LShr, either, 64);
    let narrow = e.icmp_imm(IntPredicate::Eq, high, 0);
    e.return_if(narrow, |e| {
        let [left, right] = [dividend, divisor].map(|value| e.resize(value, 64, false));
        let results = [BinaryOp::UDiv, BinaryOp::URem].map(|op| {
            let result = e.binary(op, left, right);
            e.resize(result, e.width(dividend), false)
        });
        Some(e.compose(pair, &results))
    });
}

/// One bit at a time, the dividend moves into the remainder and the quotient takes its place.
fn long_division(e: &mut Emitter, dividend: Value, divisor: Value) -> [Value; 2] {
    let width = e.width(dividend);
    let initial = [dividend, e.int_like(dividend, 0), e.cx.i32(width).into()];
    let [quotient, remainder, _] = e.iterate(initial, |e, [quotient, remainder, steps]| {
        let (next_bit, doubled) = (e.shift(BinaryOp::LShr, quotient, width - 1), e.shift(BinaryOp::Shl, remainder, 1));
        let remainder = e.or(doubled, next_bit);
        let (fits, reduced) = (e.icmp(IntPredicate::Uge, remainder, divisor), e.sub(remainder, divisor));
        let doubled = e.shift(BinaryOp::Shl, quotient, 1);
        let steps = e.binary_imm(BinaryOp::Sub, steps, 1);
        let next = [e.place_field(doubled, fits, 0), e.select(fits, reduced, remainder), steps];
        (next, e.icmp_imm(IntPredicate::Ne, steps, 0))
    });
    [quotient, remainder]
}

/// Converts the highest 64 bits and scales them. Their lowest also stands for all below, so one rounding is exact.
fn to_float(e: &mut Emitter, value: Value, ty: TypeId, signed: bool) -> Value {
    let (value, negative) = magnitude(e, value, signed);
    let width = e.width(value);
    let high = e.bit_field(value, 64, width - 64);
    let zeros = bits::count_leading_zeros(e, high);
    let zeros = e.resize(zeros, 32, false);
    let scale = e.sub(e.cx.i32(width - 64).into(), zeros);
    let amount = e.resize(scale, width, false);
    let top = e.binary(BinaryOp::LShr, value, amount);
    let restored = e.binary(BinaryOp::Shl, top, amount);
    let (inexact, top) = (e.icmp(IntPredicate::Ne, restored, value), e.resize(top, 64, false));
    let top = e.place_field(top, inexact, 0);
    let rounded = e.cast(CastOp::UiToFp, top, ty);
    let result = e.opencl(Cl::ldexp, &[rounded, scale]);
    negative.map_or(result, |negative| {
        let negated = e.emit(Op::FNeg, ty, &[result]);
        e.select(negative, negated, result)
    })
}

/// Shifts the significand to where the exponent puts it.
fn from_float(e: &mut Emitter, value: Value, ty: TypeId) -> Value {
    let (width, fraction_width) = (e.cx.int_bits(ty).unwrap_or(64), float::fraction_width(e, value));
    let exponent_width = e.width(value) - fraction_width - 1;
    let bits = e.float_bits(value);
    let exponent = e.bit_field(bits, fraction_width, 32);
    let exponent = e.low_bits(exponent, exponent_width);
    let bias = (1 << (exponent_width - 1)) - 1;
    let up = e.binary_imm(BinaryOp::Sub, exponent, bias + i64::from(fraction_width));
    let fraction = e.low_bits(bits, fraction_width);
    let significand = e.binary_imm(BinaryOp::Or, fraction, 1 << fraction_width);
    let [significand, amount] = [significand, up].map(|narrow| e.resize(narrow, width, false));
    let large = e.binary(BinaryOp::Shl, significand, amount);
    let negative = e.is_negative(bits);
    let large = e.negate_if(negative, large);
    // A float that can have a fraction is small enough for the device's own conversion.
    let small = e.cast(CastOp::FpToSi, value, TypeId::I64);
    let (small, is_small) = (e.resize(small, width, true), e.is_negative(up));
    e.select(is_small, small, large)
}
