//! Moves, and conversions between numbers.

use spirv::OpenclStd100Op as Std;

use super::{Row, pure};
use crate::ir::*;
use crate::passes::cuda::ptx::formats::Format;
use crate::passes::cuda::ptx::instruction::{Instruction, Results, Source, one};
use crate::passes::cuda::ptx::rounding::Rounding;
use crate::passes::cuda::ptx::term::Term;
use crate::passes::cuda::ptx::types::PtxType;

pub const ROWS: &[Row] = &[pure("mov", copy), pure("cvt", convert)];

const TO_WHOLE: [(&str, Std); 4] = [("rni", Std::rint), ("rzi", Std::trunc), ("rmi", Std::floor), ("rpi", Std::ceil)];

fn copy<'e>(ins: &mut Instruction<'e>) -> Results<'e> {
    match (ins.ty()?, &ins.sources[..]) {
        // A pointer that stays one keeps its known address space.
        (ty, &[Source::Value(pointer)]) if pointer.is_pointer() && ty.bits == 64 => one(pointer),
        (ty, _) => one(ins.read([ty])?[0]),
    }
}

fn convert<'e>(ins: &mut Instruction<'e>) -> Results<'e> {
    let [to, from] = ins.types().filter(|[_, from]| from.lanes == 1)?;
    // The first source of a pair goes to the upper lane.
    let sources: Vec<Term> = ins.read_all(&vec![from; to.lanes as usize])?.into_iter().rev().collect();
    // `.ftz` concerns `f32` alone.
    let flushes = ins.take("ftz");
    let decode =
        |source: Term<'e>| Format { flushes: flushes && from == PtxType::F32, ..Format::plain(from) }.decode(source)[0];
    if !to.is_float() {
        let ([source], saturates) = (sources.try_into().ok()?, ins.take("sat"));
        return one(match from.is_float() {
            true => to_integer(decode(source).opencl(ins.choose(&TO_WHOLE)?, &[]), to),
            false if saturates => clamp(source, from, to).resize(to.storage(ins.emit.cx()), from.is_signed()),
            false => source.resize(to.storage(ins.emit.cx()), from.is_signed()),
        });
    }

    let whole = if to == from { ins.choose(&TO_WHOLE) } else { None };
    let rounding = ins.choose(&Rounding::MODIFIERS).unwrap_or(Rounding::Nearest);
    let stays_finite = to.is_narrow_float() && ins.take("satfinite");
    let format = Format { flushes: flushes && to == PtxType::F32, stays_finite, ..Format::take(ins, to) };
    // A narrow format is reached through `float`.
    let first_rounding = if to.is_narrow_float() { Rounding::Odd } else { rounding };
    let computed = if to == PtxType::F64 { TypeId::F64 } else { TypeId::F32 };
    let lane = |source: Term<'e>| {
        if !from.is_float() {
            let op = if from.is_signed() { CastOp::SiToFp } else { CastOp::UiToFp };
            let is_exact = from.bits <= 16;
            return if is_exact { Rounding::Nearest } else { first_rounding }.convert(source, op, computed);
        }
        match (decode(source), whole) {
            (value, Some(op)) => value.opencl(op, &[]),
            (value, _) if value.ty == TypeId::F64 && computed == TypeId::F32 => {
                first_rounding.convert(value, CastOp::FpTrunc, computed)
            }
            (value, _) => value.cast(CastOp::FpExt, computed),
        }
    };
    one(format.encode(&sources.into_iter().map(lane).collect::<Vec<_>>(), rounding))
}

/// A NaN gives 0, or the highest bit alone if either type has 64 bits.
fn to_integer(whole: Term<'_>, to: PtxType) -> Term<'_> {
    let saturate = if to.is_signed() { Intrinsic::FpToSiSat } else { Intrinsic::FpToUiSat };
    let result = whole.emit.intrinsic(saturate, to.storage(whole.emit.cx()), &[whole]);
    if whole.width() == 64 || to.bits == 64 { result.unless(whole.is_nan(), 1i64 << (to.bits - 1)) } else { result }
}

/// Brings an integer into the range of another type.
fn clamp(mut value: Term<'_>, from: PtxType, to: PtxType) -> Term<'_> {
    let digits = |ty: PtxType| ty.bits - u32::from(ty.is_signed());
    if from.is_signed() && !to.is_signed() {
        value = value.max(0, true);
    } else if from.is_signed() && to.bits < from.bits {
        value = value.max(-1i64 << digits(to), true);
    }
    if digits(to) < digits(from) { value.min(!(-1i64 << digits(to)), from.is_signed()) } else { value }
}
