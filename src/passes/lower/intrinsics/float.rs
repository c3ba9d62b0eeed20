//! Floating-point intrinsics that are more than one `OpenCL.std` instruction with the same operands.

use spirv::OpenclStd100Op as Cl;

use super::Call;
use crate::error::Result;
use crate::ir::*;
use crate::passes::lower::emitter::Emitter;
use crate::passes::lower::target::Target;

/// The bits of a float below its exponent.
pub fn fraction_width(e: &Emitter, value: Value) -> u32 {
    let digits = match e.cx.float_kind(e.type_of(value)) {
        Some(FloatKind::Half) => half::f16::MANTISSA_DIGITS,
        Some(FloatKind::BFloat) => half::bf16::MANTISSA_DIGITS,
        Some(FloatKind::Single) => f32::MANTISSA_DIGITS,
        _ => f64::MANTISSA_DIGITS,
    };
    digits - 1
}

/// The device's own version of a function, if the call allows an approximation and there is one.
pub(super) fn approximation(e: &Emitter, call: &Call, op: Cl) -> Cl {
    if !call.flags.contains(Flags::APPROXIMATE) || e.cx.scalar(call.ty) != TypeId::F32 {
        return op;
    }
    match op {
        Cl::cos => Cl::native_cos,
        Cl::exp => Cl::native_exp,
        Cl::exp10 => Cl::native_exp10,
        Cl::exp2 => Cl::native_exp2,
        Cl::log => Cl::native_log,
        Cl::log10 => Cl::native_log10,
        Cl::log2 => Cl::native_log2,
        Cl::sin => Cl::native_sin,
        Cl::sqrt => Cl::native_sqrt,
        Cl::tan => Cl::native_tan,
        _ => op,
    }
}

pub fn is_builtin_fma(op: SpirvOp) -> bool {
    op == Cl::fma.into()
}

/// Gives the intrinsic and OpenCL's function alike the instruction of `SPV_KHR_fma`.
pub fn use_fma_instruction<'cx>(module: &mut Module<'cx>, _: &Target<'cx>, function: FunctionId) -> Result<()> {
    module.with_body(function, |_, body| {
        body.for_each_mut(|_, inst| match &mut inst.op {
            Op::Spirv { op, .. } if is_builtin_fma(*op) => *op = spirv::Op::FmaKHR.into(),
            _ => {}
        });
    });
    Ok(())
}

pub(super) fn multiply_add(e: &mut Emitter, call: &Call) -> Value {
    if e.target.options.expand_fmuladd { multiply_then_add(e, call) } else { e.opencl(Cl::mad, &call.args) }
}

pub(super) fn multiply_then_add(e: &mut Emitter, call: &Call) -> Value {
    let product = e.binary(BinaryOp::FMul, call.args[0], call.args[1]);
    e.binary(BinaryOp::FAdd, product, call.args[2])
}

/// OpenCL takes an exponent as a 32-bit integer in each lane.
pub(super) fn with_exponent(e: &mut Emitter, call: &Call, op: Cl) -> Value {
    let mut exponent = call.args[1];
    if e.width(exponent) > 32 {
        exponent = e.pick(IntPredicate::Slt, exponent, e.int_like(exponent, i32::MAX.into()));
        exponent = e.pick(IntPredicate::Sgt, exponent, e.int_like(exponent, i32::MIN.into()));
    }
    let exponent = e.resize(exponent, 32, true);
    let exponent = e.broadcast(exponent, call.ty);
    e.opencl(op, &[call.args[0], exponent])
}

/// OpenCL gives a second result, whose lanes are `scalar`, through a pointer.
pub(super) fn with_second_result(e: &mut Emitter, call: &Call, op: Cl, scalar: TypeId) -> Value {
    let (cx, ty) = (e.cx, e.type_of(call.args[0]));
    let stored = cx.with_scalar(ty, scalar);
    let variable = e.variable(stored, 0);
    let first = e.spirv_on(op, ty, stored, &[call.args[0], variable]);
    let second = e.load(stored, variable, 0);
    let second = e.resize_int(second, cx.member(call.ty, 1).unwrap_or(stored), true);
    e.spirv(spirv::Op::CompositeConstruct, call.ty, &[first, second])
}

pub(super) fn pair(e: &mut Emitter, call: &Call, ops: [Cl; 2]) -> Value {
    let results = ops.map(|op| e.opencl(op, &call.args));
    e.compose(call.ty, &results)
}

pub(super) fn round_to_int(e: &mut Emitter, call: &Call, op: Cl) -> Value {
    let rounded = e.opencl(op, &call.args);
    e.cast(CastOp::FpToSi, rounded, call.ty)
}

pub(super) fn canonicalize(e: &mut Emitter, call: &Call) -> Value {
    let one = e.cx.float(call.ty, 1.0);
    e.binary(BinaryOp::FMul, call.args[0], one)
}

pub(super) fn to_half_bits(e: &mut Emitter, call: &Call) -> Value {
    let half = e.cast(CastOp::FpTrunc, call.args[0], TypeId::F16);
    e.float_bits(half)
}

pub(super) fn from_half_bits(e: &mut Emitter, call: &Call) -> Value {
    let half = e.cast(CastOp::Bitcast, call.args[0], TypeId::F16);
    e.cast(CastOp::FpExt, half, call.ty)
}

pub(super) fn to_int_saturated(e: &mut Emitter, call: &Call, op: CastOp) -> Value {
    let (cx, value, signed) = (e.cx, call.args[0], op == CastOp::FpToSi);
    let converted = e.cast(op, value, call.ty);
    if e.target.is_standard_int(call.ty) {
        e.decorate(converted, spirv::Decoration::SaturatedConversion, &[]);
        if signed {
            return converted;
        }
        // With AVX-512, Intel's CPU runtime saturates a NaN to the greatest unsigned number.
        let (is_nan, zero) = (e.fcmp(FloatPredicate::Uno, value, value), e.int_like(converted, 0));
        return e.select(is_nan, zero, converted);
    }
    // A power of two is exact in any float, or else infinite, and either way the right bound.
    let (float, beyond) = (e.type_of(value), 2f64.powi(e.width(converted) as i32 - i32::from(signed)));
    let (least, greatest) = e.limits_like(converted, signed);
    let cases = [
        (FloatPredicate::Oge, beyond, greatest),
        (FloatPredicate::Ole, if signed { -beyond } else { 0.0 }, least),
        (FloatPredicate::Uno, 0.0, e.int_like(converted, 0)),
    ];
    cases.into_iter().fold(converted, |otherwise, (predicate, bound, result)| {
        let applies = e.fcmp(predicate, value, cx.float(float, bound));
        e.select(applies, result, otherwise)
    })
}

/// IEEE 754-2019's minimum and maximum, for which -0 is less than +0.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Extremum {
    Least,
    Greatest,
}

impl Extremum {
    /// A NaN counts as missing.
    pub fn of_numbers(self, e: &mut Emitter, left: Value, right: Value, flags: Flags) -> Value {
        let (builtin, merge) = if self == Self::Least { (Cl::fmin, BinaryOp::Or) } else { (Cl::fmax, BinaryOp::And) };
        let result = e.opencl(builtin, &[left, right]);
        if flags.contains(Flags::NO_SIGNED_ZEROS) {
            return result;
        }
        // Equal floats differ at most in the sign of zero.
        let (ty, left_bits, right_bits) = (e.type_of(left), e.float_bits(left), e.float_bits(right));
        let merged = e.binary(merge, left_bits, right_bits);
        let (merged, equal) = (e.cast(CastOp::Bitcast, merged, ty), e.fcmp(FloatPredicate::Oeq, left, right));
        e.select(equal, merged, result)
    }

    /// A NaN is the result.
    pub fn or_nan(self, e: &mut Emitter, left: Value, right: Value, flags: Flags) -> Value {
        let result = self.of_numbers(e, left, right, flags);
        if flags.contains(Flags::NO_NANS) {
            return result;
        }
        let (unordered, nan) = (e.fcmp(FloatPredicate::Uno, left, right), e.cx.float(e.type_of(left), f64::NAN));
        e.select(unordered, nan, result)
    }
}
