//! Floats as registers hold them, and as arithmetic takes them.
//!
//! `f16` and `bf16` are computed as `float`s. These have more than twice the digits, so a sum or a product that is
//! rounded to a `float` and then again is what one rounding would give.

use spirv::OpenclStd100Op as Std;

use super::instruction::Instruction;
use super::rounding::Rounding;
use super::term::Term;
use super::types::{Kind, PtxType};
use crate::ir::FloatPredicate::{Ogt, Ole, Ule};
use crate::ir::*;

/// The NaN of both narrow formats.
const CANONICAL_NAN: i32 = 0x7fff;

/// A type of floats, and the modifiers that act on the way from and to it.
#[derive(Clone, Copy)]
pub struct Format {
    pub ty: PtxType,
    /// `.ftz`: subnormal numbers are zeros.
    pub flushes: bool,
    pub clamp: Option<Clamp>,
    /// `.satfinite`: nothing but a NaN is beyond the greatest finite number.
    pub stays_finite: bool,
}

#[derive(Clone, Copy)]
pub enum Clamp {
    /// `.sat`: to between 0 and 1, and a NaN to 0.
    Unit,
    /// `.relu`: negative numbers to 0.
    Positive,
}

impl Format {
    pub fn plain(ty: PtxType) -> Self {
        Self { ty, flushes: false, clamp: None, stays_finite: false }
    }

    pub fn take(instruction: &mut Instruction, ty: PtxType) -> Self {
        let clamp = instruction.choose(&[("sat", Clamp::Unit), ("relu", Clamp::Positive)]);
        Self { flushes: instruction.take("ftz"), clamp, ..Self::plain(ty) }
    }

    pub fn sign_bit(self) -> i64 {
        1 << (self.ty.bits - 1)
    }

    fn exponent_bits(self) -> i64 {
        match (self.ty.kind, self.ty.bits) {
            (Kind::BFloat, _) => 0x7f80,
            (_, 16) => 0x7c00,
            (_, 32) => 0x7f80_0000,
            _ => 0x7ff0 << 48,
        }
    }

    /// The lanes of a register, still as it holds them.
    pub fn lanes(self, register: Term<'_>) -> Vec<Term<'_>> {
        let lanes = if self.ty.lanes == 1 { vec![register] } else { register.unpack(self.ty.lanes) };
        lanes.into_iter().map(|lane| self.flush(lane)).collect()
    }

    fn flush(self, lane: Term<'_>) -> Term<'_> {
        if !self.flushes {
            return lane;
        }
        let bits = lane.bits();
        let is_tiny = (bits & self.exponent_bits()).icmp(IntPredicate::Eq, 0);
        bits.unless(is_tiny, bits & self.sign_bit()).cast(CastOp::Bitcast, lane.ty)
    }

    /// The lanes of a register, as `float`s or `double`s.
    pub fn decode(self, register: Term<'_>) -> Vec<Term<'_>> {
        let widen = |lane| match (self.ty.kind, self.ty.bits) {
            (Kind::BFloat, _) => from_bfloat(lane),
            (_, 16) => from_half(lane),
            _ => lane,
        };
        self.lanes(register).into_iter().map(widen).collect()
    }

    /// The register that holds these lanes. `rounding` is for the narrow formats.
    pub fn encode<'e>(self, lanes: &[Term<'e>], rounding: Rounding) -> Term<'e> {
        let narrow = |&lane: &Term<'e>| {
            let lane = self.limit(lane);
            self.flush(match (self.ty.kind, self.ty.bits) {
                (Kind::BFloat, _) => to_bfloat(lane, rounding),
                (_, 16) => to_half(lane, rounding),
                _ => lane,
            })
        };
        match lanes.iter().map(narrow).collect::<Vec<_>>()[..] {
            [lone] => lone,
            ref several => lanes[0].emit.pack(several),
        }
    }

    fn limit(self, value: Term<'_>) -> Term<'_> {
        let value = match self.clamp {
            Some(Clamp::Unit) => value.unless(value.fcmp(Ogt, 1.0), 1.0).unless(value.fcmp(Ule, 0.0), 0.0),
            Some(Clamp::Positive) => value.unless(value.fcmp(Ole, 0.0), 0.0),
            None => value,
        };
        if !self.stays_finite {
            return value;
        }
        let greatest = if self.ty.kind == Kind::BFloat { half::bf16::MAX.to_f64() } else { half::f16::MAX.to_f64() };
        value.unless(value.abs().fcmp(Ogt, greatest), value.constant(greatest).opencl(Std::copysign, &[value]))
    }
}

fn from_bfloat(bits: Term<'_>) -> Term<'_> {
    (bits.resize(TypeId::I32, false) << 16).cast(CastOp::Bitcast, TypeId::F32)
}

/// Adds what makes the dropped bits carry exactly when the magnitude is to be rounded up.
fn to_bfloat(value: Term<'_>, rounding: Rounding) -> Term<'_> {
    let bits = value.bits();
    let if_negative = || bits.shift_right(31, true) & 0xffff;
    let bias = match rounding {
        Rounding::Nearest | Rounding::Odd => ((bits >> 16) & 1) + 0x7fff,
        Rounding::Zero => bits.constant(0),
        Rounding::Down => if_negative(),
        Rounding::Up => if_negative() ^ 0xffff,
    };
    ((bits + bias) >> 16).resize(TypeId::I16, false).unless(value.is_nan(), CANONICAL_NAN)
}

/// Converting through memory needs no `cl_khr_fp16`.
fn from_half(bits: Term<'_>) -> Term<'_> {
    bits.emit.helper("cvt.f32.f16", TypeId::F32, [bits], |[bits]| {
        bits.emit.build(|_, builder| {
            let variable = builder.alloca(TypeId::I16, 2);
            builder.store(bits.value, variable, 2);
            builder.spirv_on(Std::vload_half, TypeId::F32, TypeId::F16, &[builder.cx.i64(0).into(), variable])
        })
    })
}

fn to_half(value: Term<'_>, rounding: Rounding) -> Term<'_> {
    value.emit.helper(&format!("cvt.{}.f16.f32", rounding.name()), TypeId::I16, [value], |[value]| {
        let bits = value.emit.build(|_, builder| {
            let variable = builder.alloca(TypeId::I16, 2);
            let operands = [value.value, builder.cx.i64(0).into(), variable, Value::Literal(rounding.spirv() as u32)];
            builder.spirv_on(Std::vstore_half_r, TypeId::VOID, TypeId::F16, &operands);
            builder.load(TypeId::I16, variable, 2)
        });
        bits.unless(value.is_nan(), CANONICAL_NAN)
    })
}
