//! Arithmetic in each of IEEE 754's directions of rounding, on a device that rounds only to nearest.
//!
//! The operands are scaled to about 1, where nothing overflows or underflows. There, fused multiply-adds give the
//! sign of the error that rounding has made. Scaling back may round again. The two errors together say whether the
//! result or its neighbour is the one that was asked for. No wider type is needed.
//!
//! OpenCL lets the quotient and the root of `float`s be a few units off, so those are corrected even for nearest.

use spirv::{FPRoundingMode, OpenclStd100Op as Std};

use super::term::Term;
use crate::ir::FloatPredicate::{Oeq, Ogt, Ole, Olt, One};
use crate::ir::*;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Rounding {
    Nearest,
    Zero,
    Down,
    Up,
    /// To the neighbour whose last bit is set, so that rounding again, to a narrower type, makes no second error.
    Odd,
}

impl Rounding {
    pub const MODIFIERS: [(&str, Self); 4] =
        [("rn", Self::Nearest), ("rz", Self::Zero), ("rm", Self::Down), ("rp", Self::Up)];

    pub fn name(self) -> &'static str {
        Self::MODIFIERS.iter().find(|(_, mode)| *mode == self).map_or("odd", |(name, _)| name)
    }

    pub fn spirv(self) -> FPRoundingMode {
        match self {
            Self::Nearest | Self::Odd => FPRoundingMode::RTE,
            Self::Zero => FPRoundingMode::RTZ,
            Self::Down => FPRoundingMode::RTN,
            Self::Up => FPRoundingMode::RTP,
        }
    }

    /// A conversion to `float` or `double`.
    pub fn convert(self, value: Term<'_>, op: CastOp, ty: TypeId) -> Term<'_> {
        match self {
            Self::Nearest => value.emit.build(|_, builder| builder.cast(op, value.value, ty)),
            Self::Odd => {
                let (below, above) = (Self::Down.convert(value, op, ty), Self::Up.convert(value, op, ty));
                below.unless(is_even(below), above)
            }
            _ => Self::Nearest.convert(value, op, ty).edit(|inst| {
                let (kind, mode) = (spirv::Decoration::FPRoundingMode as u32, self.spirv() as u32);
                inst.extras_mut().decorations.push(Decoration::with_literals(kind, &[mode]));
            }),
        }
    }

    fn helper_name(self, operation: &str, operand: Term) -> String {
        format!("{operation}.{}.f{}", self.name(), operand.width())
    }

    pub fn add<'e>(self, a: Term<'e>, b: Term<'e>) -> Term<'e> {
        if self == Self::Nearest { a + b } else { self.fma(a, a.constant(1.0), b) }
    }

    pub fn multiply<'e>(self, a: Term<'e>, b: Term<'e>) -> Term<'e> {
        let neutral = if self == Self::Down { 0.0 } else { -0.0 };
        if self == Self::Nearest { a * b } else { self.fma(a, b, a.constant(neutral)) }
    }

    pub fn fma<'e>(self, a: Term<'e>, b: Term<'e>, c: Term<'e>) -> Term<'e> {
        if self == Self::Nearest {
            return a.fma(b, c);
        }
        a.emit.helper(&self.helper_name("fma", a), a.ty, [a, b, c], |[a, b, c]| {
            let scaled = scaled_fma(a, b, c);
            let is_rounded = is_ordinary(a) & is_ordinary(b) & is_finite(c) & scaled.value.fcmp(One, 0.0);
            // Only rounding down makes a negative zero of terms that cancel.
            let exact = if self == Self::Down { -(-a).fma(b, -c) } else { a.fma(b, c) };
            is_rounded.select(scaled.round(self), exact)
        })
    }

    pub fn divide<'e>(self, a: Term<'e>, b: Term<'e>) -> Term<'e> {
        if self == Self::Nearest && a.ty == TypeId::F64 {
            return a / b;
        }
        a.emit.helper(&self.helper_name("div", a), a.ty, [a, b], |[a, b]| {
            (is_ordinary(a) & is_ordinary(b)).select(scaled_quotient(a, b).round(self), a / b)
        })
    }

    pub fn square_root(self, a: Term<'_>) -> Term<'_> {
        if self == Self::Nearest && a.ty == TypeId::F64 {
            return a.opencl(Std::sqrt, &[]);
        }
        a.emit.helper(&self.helper_name("sqrt", a), a.ty, [a], |[a]| {
            (is_finite(a) & a.fcmp(Ogt, 0.0)).select(scaled_root(a).round(self), a.opencl(Std::sqrt, &[]))
        })
    }
}

/// The sum rounded to odd, for terms that are far from overflow.
pub fn add_to_odd<'e>(a: Term<'e>, b: Term<'e>) -> Term<'e> {
    let (sum, error) = two_sum(a, b);
    let step = sum.bits().constant(1).unless(sum.fcmp(Olt, 0.0) ^ error.fcmp(Olt, 0.0), -1);
    sum.unless(error.fcmp(One, 0.0) & is_even(sum), (sum.bits() + step).cast(CastOp::Bitcast, sum.ty))
}

/// `1 / sqrt(a)` for a `float`, found among the neighbours of OpenCL's estimate by bisection in integers.
pub fn nearest_inverse_root(a: Term<'_>) -> Term<'_> {
    a.emit.helper("rsqrt.rn.f32", a.ty, [a], |[a]| {
        let (fraction, exponent) = split(a);
        let shift = exponent.constant(2) - (exponent & 1);
        let from_1_to_4 = scale(fraction, shift);
        let [operand, estimate] = [(from_1_to_4, 23), (from_1_to_4.opencl(Std::rsqrt, &[]), 24)]
            .map(|(value, bits)| scale(value, shift.constant(bits)).cast(CastOp::FpToUi, TypeId::I64));
        let digits = [8, 4, 2, 1].into_iter().fold(estimate - 8, |digits, step| {
            // The product is close to 2^73, so its lowest 64 bits are the difference from that.
            let midpoint = ((digits + step) << 1) - 1;
            digits.unless((midpoint * midpoint * operand).icmp(IntPredicate::Slt, 0), digits + step)
        });
        let root = scale(digits.cast(CastOp::UiToFp, a.ty), (shift - exponent).shift_right(1, true) - 24);
        (is_finite(a) & a.fcmp(Ogt, 0.0)).select(root, a.opencl(Std::rsqrt, &[]))
    })
}

/// A number a little off `value`, on the side that the sign of `error` gives, times two to the `exponent`.
#[derive(Clone, Copy)]
struct Scaled<'e> {
    value: Term<'e>,
    error: Term<'e>,
    exponent: Term<'e>,
}

impl<'e> Scaled<'e> {
    fn round(self, mode: Rounding) -> Term<'e> {
        let Self { value, error, exponent } = self;
        let result = scale(value, exponent);
        let lost = value - scale(result, -exponent);
        let excess = lost.unless(lost.fcmp(Oeq, 0.0), error);
        let (is_above, is_below) = (excess.fcmp(Ogt, 0.0), excess.fcmp(Olt, 0.0));
        let other = neighbour(result, excess);
        let takes_other = match mode {
            Rounding::Up => is_above,
            Rounding::Down => is_below,
            Rounding::Zero => value.fcmp(Olt, 0.0).select(is_above, is_below),
            Rounding::Odd => (is_above | is_below) & is_even(result),
            // Scaling back may have met a tie that the exact number does not have.
            Rounding::Nearest => (scale(other, -exponent) - value).fcmp(Oeq, lost) & (lost * error).fcmp(Ogt, 0.0),
        };
        takes_other.select(other, result)
    }
}

/// The error is by Boldo and Muller, "Exact and approximated error of the FMA".
fn scaled_fma<'e>(a: Term<'e>, b: Term<'e>, c: Term<'e>) -> Scaled<'e> {
    let [(a, a_exponent), (b, b_exponent), (c, c_exponent)] = [a, b, c].map(split);
    let product_exponent = a_exponent + b_exponent;
    let c_exponent = c_exponent.unless(c.fcmp(Oeq, 0.0), product_exponent);
    let exponent = product_exponent.max(c_exponent, true);
    // Below the last bit of the greater term, only the sign of the lesser one counts.
    let digits = if a.ty == TypeId::F32 { f32::MANTISSA_DIGITS } else { f64::MANTISSA_DIGITS };
    let align = |term, own: Term<'e>| scale(term, (own - exponent).max(-2 * i64::from(digits) - 4, true));
    let (a, c) = (align(a, product_exponent), align(c, c_exponent));

    let (value, product) = (a.fma(b, c), a * b);
    let (low, lowest) = two_sum(c, a.fma(b, -product));
    let (high, middle) = two_sum(product, low);
    Scaled { value, error: high - value + middle + lowest, exponent }
}

fn scaled_quotient<'e>(a: Term<'e>, b: Term<'e>) -> Scaled<'e> {
    let [(a, a_exponent), (b, b_exponent)] = [a, b].map(split);
    let (reciprocal, remainder) = (b.constant(1.0) / b, |quotient: Term<'e>| quotient.fma(-b, a));
    let estimate = a * reciprocal;
    let close = remainder(estimate).fma(reciprocal, estimate);
    let other = neighbour(close, remainder(close) * b);
    let value = close.unless(remainder(other).abs().fcmp(Olt, remainder(close).abs()), other);
    Scaled { value, error: remainder(value) * b, exponent: a_exponent - b_exponent }
}

fn scaled_root<'e>(a: Term<'e>) -> Scaled<'e> {
    let (a, exponent) = split(a);
    let a = scale(a, exponent & 1);
    let remainder = |x: Term<'e>, y: Term<'e>| x.fma(-y, a);
    let estimate = a.opencl(Std::sqrt, &[]);
    let close = remainder(estimate, estimate).fma(a.constant(0.5) / estimate, estimate);
    let error = remainder(close, close);
    let other = neighbour(close, error);
    // Tuckerman's test: the product of two neighbours stands for the square of the point between them.
    let is_lower = remainder(close, other).fcmp(Ole, 0.0);
    let value = close.unless(is_lower.select(error.fcmp(Olt, 0.0), error.fcmp(Ogt, 0.0)), other);
    Scaled { value, error: remainder(value, value), exponent: exponent.shift_right(1, true) }
}

/// Knuth's: the rounded sum, and exactly what it lacks.
fn two_sum<'e>(a: Term<'e>, b: Term<'e>) -> (Term<'e>, Term<'e>) {
    let sum = a + b;
    let from_b = sum - a;
    (sum, (a - (sum - from_b)) + (b - from_b))
}

/// The fraction and the exponent.
fn split(value: Term<'_>) -> (Term<'_>, Term<'_>) {
    let parts =
        value.emit.intrinsic(Intrinsic::Frexp, value.emit.cx().literal_struct(&[value.ty, TypeId::I32]), &[value]);
    (parts.member(0), parts.member(1))
}

fn scale<'e>(value: Term<'e>, exponent: Term<'e>) -> Term<'e> {
    value.opencl(Std::ldexp, &[exponent])
}

/// The next number on the side that the sign of `direction` gives.
fn neighbour<'e>(value: Term<'e>, direction: Term<'e>) -> Term<'e> {
    value.opencl(Std::nextafter, &[value.constant(f64::INFINITY).opencl(Std::copysign, &[direction])])
}

fn is_even(value: Term<'_>) -> Term<'_> {
    (value.bits() & 1).icmp(IntPredicate::Eq, 0)
}

fn is_finite(value: Term<'_>) -> Term<'_> {
    value.abs().fcmp(Olt, f64::INFINITY)
}

/// Whether it is finite and not zero.
fn is_ordinary(value: Term<'_>) -> Term<'_> {
    is_finite(value) & value.fcmp(One, 0.0)
}
