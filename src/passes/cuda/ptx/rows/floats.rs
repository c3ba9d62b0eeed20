//! Floating-point arithmetic. An approximate instruction becomes OpenCL's function of the same meaning.

use spirv::OpenclStd100Op as Std;

use super::{Row, float};
use crate::ir::*;
use crate::passes::cuda::ptx::formats::Format;
use crate::passes::cuda::ptx::instruction::{Instruction, Results, one};
use crate::passes::cuda::ptx::rounding::{Rounding, add_to_odd, nearest_inverse_root};
use crate::passes::cuda::ptx::term::Term;
use crate::passes::cuda::ptx::types::{Kind, PtxType};

pub const ROWS: &[Row] = &[
    float("add", |ins| rounded(ins, |mode, [a, b]| mode.add(a, b))),
    float("sub", |ins| rounded(ins, |mode, [a, b]| if mode == Rounding::Nearest { a - b } else { mode.add(a, -b) })),
    float("mul", |ins| rounded(ins, |mode, [a, b]| mode.multiply(a, b))),
    float("fma mad", multiply_add),
    float("div.approx", |ins| lanewise(ins, |[a, b]| quick_quotient(a, b))),
    float("div.full", |ins| lanewise(ins, |[a, b]| a / b)),
    float("div", |ins| rounded(ins, |mode, [a, b]| mode.divide(a, b))),
    float("rcp.approx", |ins| estimate(ins, |a| a.constant(1.0) / a)),
    float("rcp", |ins| rounded(ins, |mode, [a]| mode.divide(a.constant(1.0), a))),
    float("sqrt.approx", |ins| function(ins, Std::sqrt)),
    float("sqrt", |ins| rounded(ins, |mode, [a]| mode.square_root(a))),
    float("rsqrt.approx", |ins| estimate(ins, |a| a.opencl(Std::rsqrt, &[]))),
    // No instruction, but what `__frsqrt_rn` stands for.
    float("rsqrt.rn", |ins| one(nearest_inverse_root(ins.read([ins.ty().filter(|&ty| ty == PtxType::F32)?])?[0]))),
    float("sin.approx", |ins| function(ins, Std::sin)),
    float("cos.approx", |ins| function(ins, Std::cos)),
    float("lg2.approx", |ins| function(ins, Std::log2)),
    float("ex2.approx", |ins| function(ins, Std::exp2)),
    float("tanh.approx", |ins| function(ins, Std::tanh)),
    float("abs neg", change_sign),
    float("copysign", |ins| ins.read([wide_type(ins)?; 2]).and_then(|[a, b]| one(b.opencl(Std::copysign, &[a])))),
    float("min max", extreme),
];

fn wide_type(ins: &Instruction) -> Option<PtxType> {
    ins.ty().filter(|ty| !ty.is_narrow_float())
}

fn lanewise<'e, const N: usize>(ins: &mut Instruction<'e>, each: impl Fn([Term<'e>; N]) -> Term<'e>) -> Results<'e> {
    let ty = ins.ty()?;
    let format = Format::take(ins, ty);
    let sources = ins.read([ty; N])?.map(|source| format.decode(source));
    let lanes: Vec<Term> = (0..sources[0].len()).map(|lane| each(sources.each_ref().map(|all| all[lane]))).collect();
    one(format.encode(&lanes, Rounding::Nearest))
}

fn rounded<'e, const N: usize>(
    ins: &mut Instruction<'e>,
    each: impl Fn(Rounding, [Term<'e>; N]) -> Term<'e>,
) -> Results<'e> {
    let mode = ins.choose(&Rounding::MODIFIERS).unwrap_or(Rounding::Nearest);
    (mode == Rounding::Nearest || wide_type(ins).is_some()).then_some(())?;
    lanewise(ins, |sources| each(mode, sources))
}

fn function<'e>(ins: &mut Instruction<'e>, op: Std) -> Results<'e> {
    lanewise(ins, |[a]| a.opencl(op, &[]))
}

fn multiply_add<'e>(ins: &mut Instruction<'e>) -> Results<'e> {
    let ty = ins.ty()?;
    rounded(ins, |mode, [a, b, c]| match (ty.kind, ty.bits) {
        (Kind::BFloat, _) => Rounding::Odd.fma(a, b, c),
        // The product of two halves is exact.
        (_, 16) => add_to_odd(a * b, c),
        _ => mode.fma(a, b, c),
    })
}

/// PTX multiplies by a reciprocal, which is zero where it would be subnormal.
fn quick_quotient<'e>(a: Term<'e>, b: Term<'e>) -> Term<'e> {
    let is_huge = b.abs().fcmp(FloatPredicate::Ogt, 1.0 / f64::from(f32::MIN_POSITIVE));
    a / b.unless(is_huge, b * f64::INFINITY)
}

/// With `.ftz`, only the high word of a `double` is estimated, and the low one is zero.
fn estimate<'e>(ins: &mut Instruction<'e>, precise: impl Fn(Term<'e>) -> Term<'e>) -> Results<'e> {
    let is_coarse = ins.ty()? == PtxType::F64 && ins.has("ftz");
    lanewise(ins, |[a]| match precise(a) {
        result if is_coarse => (result.bits() & (-1i64 << 32)).cast(CastOp::Bitcast, result.ty),
        result => result,
    })
}

fn change_sign<'e>(ins: &mut Instruction<'e>) -> Results<'e> {
    let (ty, negates) = (ins.ty()?, ins.opcode == "neg");
    let format = Format { flushes: ins.take("ftz"), ..Format::plain(ty) };
    let lanes = format.lanes(ins.read([ty])?[0]);
    if !ty.is_narrow_float() {
        return one(if negates { -lanes[0] } else { lanes[0].abs() });
    }
    let change = |lane: Term<'e>| if negates { lane ^ format.sign_bit() } else { lane & !format.sign_bit() };
    one(ins.emit.pack(&lanes.into_iter().map(change).collect::<Vec<_>>()))
}

fn extreme<'e>(ins: &mut Instruction<'e>) -> Results<'e> {
    let pick = match (ins.opcode, ins.take("NaN")) {
        ("min", false) => Intrinsic::Minimumnum,
        ("min", true) => Intrinsic::Minimum,
        (_, false) => Intrinsic::Maximumnum,
        (_, true) => Intrinsic::Maximum,
    };
    if !(ins.take("xorsign") && ins.take("abs")) {
        return lanewise(ins, |[a, b]| a.intrinsic(pick, &[b]));
    }
    lanewise(ins, |[a, b]| {
        let sign = (a.bits() ^ b.bits()).cast(CastOp::Bitcast, a.ty);
        a.abs().intrinsic(pick, &[b.abs()]).opencl(Std::copysign, &[sign])
    })
}
