//! The floating-point functions of C and of libdevice. The fast variants become the precise ones.

use std::f64::consts::FRAC_1_SQRT_2;

use super::{CallSite, Row, row};
use crate::error::Result;
use crate::ir::BinaryOp::{FDiv, FMul, FSub};
use crate::ir::*;

pub const ROWS: &[Row] = &[
    row(
        "acos acosh asin asinh atan atanh cbrt ceil cos cosh cospi erf erfc exp exp10 exp2 expm1 fabs floor lgamma \
         log log10 log1p log2 logb rint round rsqrt sin sinh sinpi sqrt tan tanh tgamma trunc \
         fast_cos fast_exp fast_exp10 fast_log fast_log10 fast_log2 fast_sin fast_tan fast_tanh",
        "f",
        same_name,
    ),
    row("atan2 copysign fdim fmax fmin fmod hypot nextafter pow remainder fast_pow", "ff", same_name),
    row("fma", "fff", |call| call.forward("fma", false)),
    row("abs", "f", |call| call.forward("fabs", false)),
    row("min", "ff", |call| call.forward("fmin", false)),
    row("max", "ff", |call| call.forward("fmax", false)),
    row("nearbyint", "f", |call| call.forward("rint", false)),
    row("ldexp scalbn scalbln", "fi", |call| with_exponent(call, "ldexp")),
    row("pow powi", "fi", |call| with_exponent(call, "pown")),
    row("ilogb", "f", exponent),
    row("isnan isinf isfinite finite signbit", "f", classify),
    row("nan", "p", |call| Ok(call.cx().float_kind(call.ty).map(|_| call.cx().float(call.ty, f64::NAN).into()))),
    row("fdivide", "ff", |call| Ok(Some(call.builder.binary(FDiv, call.arguments[0], call.arguments[1])))),
    row("rcbrt", "f", |call| {
        let root = call.apply("cbrt", &[call.arguments[0]]);
        reciprocal(call, root)
    }),
    row("rhypot", "ff", norm),
    row("norm3d rnorm3d", "fff", norm),
    row("norm4d rnorm4d", "ffff", norm),
    row("normcdf", "f", normal_distribution),
    row("frexp", "fp", |call| with_second_result(call, TypeId::I32)),
    row("modf", "fp", |call| with_second_result(call, call.builder.type_of(call.arguments[0]))),
    row("remquo", "ffp", |call| with_second_result(call, TypeId::I32)),
    row("sincos fast_sincos", "fpp", sine_and_cosine),
    row("sincospi", "fpp", sine_and_cosine_of_turns),
];

fn same_name(call: &mut CallSite) -> Result<Option<Value>> {
    call.forward(call.name.trim_start_matches("fast_"), false)
}

fn with_exponent(call: &mut CallSite, name: &str) -> Result<Option<Value>> {
    let exponent = call.builtin("convert_int_sat", TypeId::I32, &[call.arguments[1]]);
    Ok(Some(call.apply(name, &[call.arguments[0], exponent])))
}

/// OpenCL leaves the exponents of 0 and of NaN to the device.
fn exponent(call: &mut CallSite) -> Result<Option<Value>> {
    let (number, zero) = (call.arguments[0], call.float(0.0));
    let exponent = call.builtin("ilogb", TypeId::I32, &[number]);
    let has_one = call.builder.fcmp(FloatPredicate::One, number, zero);
    Ok(Some(call.builder.select(has_one, exponent, call.builder.cx.signed_int(TypeId::I32, i32::MIN.into()))))
}

fn classify(call: &mut CallSite) -> Result<Option<Value>> {
    let name = if call.name == "finite" { "isfinite" } else { call.name };
    Ok(Some(call.builtin(name, TypeId::I32, &[call.arguments[0]])))
}

fn reciprocal(call: &mut CallSite, value: Value) -> Result<Option<Value>> {
    Ok(Some(call.builder.binary(FDiv, call.float(1.0), value)))
}

/// The length of the arguments as a vector, or with a leading `r` its reciprocal.
fn norm(call: &mut CallSite) -> Result<Option<Value>> {
    let length = call.arguments.clone().into_iter().reduce(|length, side| call.apply("hypot", &[length, side]));
    match length {
        Some(length) if call.name.starts_with('r') => reciprocal(call, length),
        _ => Ok(length),
    }
}

/// Half of `erfc(t)`, with `t = -x / sqrt(2)`. In the tail that magnifies an error in `t` by `2 * t`, so what rounding
/// took from `t` is made up for.
fn normal_distribution(call: &mut CallSite) -> Result<Option<Value>> {
    /// What `FRAC_1_SQRT_2` lacks.
    const LOW_PART: f64 = -4.833646656726457e-17;
    /// Beyond this, `erfc` is 0.
    const END_OF_TAIL: f64 = 28.0;
    let x = call.arguments[0];
    let high = if call.builder.type_of(x) == TypeId::F32 { f64::from(FRAC_1_SQRT_2 as f32) } else { FRAC_1_SQRT_2 };
    let [high, low, zero, end, half] =
        [-high, high - FRAC_1_SQRT_2 - LOW_PART, 0.0, END_OF_TAIL, 0.5].map(|number| call.float(number));
    let t = call.builder.binary(FMul, x, high);
    let minus_t = call.builder.binary(FSub, zero, t);
    let lost = call.apply("fma", &[x, high, minus_t]);
    let lost = call.apply("fma", &[x, low, lost]);
    let corrected = call.apply("fma", &[minus_t, lost, half]);
    let tail = call.apply("erfc", &[t]);
    let builder = &mut *call.builder;
    let (has_begun, goes_on) = (builder.fcmp(FloatPredicate::Ogt, t, zero), builder.fcmp(FloatPredicate::Olt, t, end));
    let is_in_tail = builder.binary(BinaryOp::And, has_begun, goes_on);
    let factor = builder.select(is_in_tail, corrected, half);
    Ok(Some(builder.binary(FMul, tail, factor)))
}

/// Calls a built-in that stores a second result of type `stored`, and passes that on through `target`. The
/// built-in gets a private variable, so that its overload does not depend on where `target` points.
fn through_variable(call: &mut CallSite, name: &str, inputs: &[Value], stored: TypeId, target: Value) -> Value {
    let align = call.align(stored);
    let variable = call.builder.alloca(stored, align);
    let first = call.apply(name, &[inputs, &[variable]].concat());
    let second = call.builder.load(stored, variable, align);
    call.store(second, target);
    first
}

fn with_second_result(call: &mut CallSite, stored: TypeId) -> Result<Option<Value>> {
    let mut inputs = call.arguments.clone();
    Ok(inputs.pop().map(|target| through_variable(call, call.name, &inputs, stored, target)))
}

fn sine_and_cosine(call: &mut CallSite) -> Result<Option<Value>> {
    let angle = call.arguments[0];
    let sine = through_variable(call, "sincos", &[angle], call.builder.type_of(angle), call.arguments[2]);
    call.store(sine, call.arguments[1]);
    Ok(None)
}

fn sine_and_cosine_of_turns(call: &mut CallSite) -> Result<Option<Value>> {
    for (name, target) in [("sinpi", call.arguments[1]), ("cospi", call.arguments[2])] {
        let value = call.apply(name, &[call.arguments[0]]);
        call.store(value, target);
    }
    Ok(None)
}
