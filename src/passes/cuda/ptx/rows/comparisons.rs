//! Comparison and selection.

use super::{Row, float, pure};
use crate::ir::*;
use crate::passes::cuda::ptx::formats::Format;
use crate::passes::cuda::ptx::instruction::{Instruction, Results, one};
use crate::passes::cuda::ptx::term::Term;
use crate::passes::cuda::ptx::types::{Kind, PtxType};

pub const ROWS: &[Row] = &[
    pure("setp", set_predicates),
    pure("set", set),
    pure("selp", select),
    pure("slct", select_by_sign),
    float("testp", test_class),
];

/// The masks of `llvm.is.fpclass`. PTX counts the zeros as normal.
const CLASSES: [(&str, i64); 6] = [
    ("finite", 0x1f8),
    ("infinite", 0x204),
    ("number", 0x3fc),
    ("notanumber", 0x003),
    ("normal", 0x168),
    ("subnormal", 0x090),
];

pub fn integer_predicate(ins: &mut Instruction, signed: bool) -> Option<IntPredicate> {
    use IntPredicate::*;
    let [lt, le, gt, ge] = if signed { [Slt, Sle, Sgt, Sge] } else { [Ult, Ule, Ugt, Uge] };
    ins.choose(&[("eq", Eq), ("ne", Ne), ("lt", lt), ("le", le), ("gt", gt), ("ge", ge)])
        .or_else(|| ins.choose(&[("lo", Ult), ("ls", Ule), ("hi", Ugt), ("hs", Uge)]))
}

fn float_predicate(ins: &mut Instruction) -> Option<FloatPredicate> {
    use FloatPredicate::*;
    let ordered = [("eq", Oeq), ("ne", One), ("lt", Olt), ("le", Ole), ("gt", Ogt), ("ge", Oge), ("num", Ord)];
    let unordered = [("equ", Ueq), ("neu", Une), ("ltu", Ult), ("leu", Ule), ("gtu", Ugt), ("geu", Uge), ("nan", Uno)];
    ins.choose(&ordered).or_else(|| ins.choose(&unordered))
}

/// The outcome for each lane, and for a lone lane its opposite too, each combined with the third source.
fn compare<'e>(ins: &mut Instruction<'e>, ty: PtxType) -> Results<'e> {
    let combination = ins.choose(&[("and", BinaryOp::And), ("or", BinaryOp::Or), ("xor", BinaryOp::Xor)]);
    let sources = ins.read_all(&[ty, ty, PtxType::PREDICATE][..2 + usize::from(combination.is_some())])?;
    let mut outcomes = if ty.is_float() {
        let (predicate, format) = (float_predicate(ins)?, Format { flushes: ins.take("ftz"), ..Format::plain(ty) });
        let pairs = format.decode(sources[0]).into_iter().zip(format.decode(sources[1]));
        pairs.map(|(a, b)| a.fcmp(predicate, b)).collect()
    } else {
        (ty.lanes == 1).then_some(())?;
        vec![sources[0].icmp(integer_predicate(ins, ty.is_signed())?, sources[1])]
    };
    if let [lone] = outcomes[..] {
        outcomes.push(!lone);
    }
    Some(outcomes.into_iter().map(|outcome| combination.map_or(outcome, |op| outcome.binary(op, sources[2]))).collect())
}

fn set_predicates<'e>(ins: &mut Instruction<'e>) -> Results<'e> {
    let ty = ins.ty()?;
    compare(ins, ty)
}

/// Truth is 1.0 in a float, and all ones in an integer.
fn set<'e>(ins: &mut Instruction<'e>) -> Results<'e> {
    let [result, source] = ins.types()?;
    (if result.is_float() { result.lanes == source.lanes } else { result.bits >= 16 * source.lanes }).then_some(())?;
    let bits = result.width() / source.lanes;
    let truth = match (result.kind, bits) {
        (Kind::BFloat, _) => half::bf16::ONE.to_bits().into(),
        (Kind::Float, 16) => half::f16::ONE.to_bits().into(),
        (Kind::Float, 32) => 1f32.to_bits().into(),
        (Kind::Float, _) => return None,
        _ => -1,
    };
    let (outcomes, truth) = (compare(ins, source)?, ins.emit.int(ins.emit.cx().int_type(bits), truth));
    let lanes: Vec<Term> = outcomes[..source.lanes as usize].iter().map(|outcome| outcome.select(truth, 0)).collect();
    one(ins.emit.pack(&lanes))
}

fn select<'e>(ins: &mut Instruction<'e>) -> Results<'e> {
    let ty = ins.ty()?;
    let [a, b, condition] = ins.read([ty, ty, PtxType::PREDICATE])?;
    one(condition.select(a, b))
}

fn select_by_sign<'e>(ins: &mut Instruction<'e>) -> Results<'e> {
    let [ty, tested] = ins.types()?;
    let [a, b, c] = ins.read([ty, ty, tested])?;
    let is_first = match tested {
        PtxType::F32 => {
            Format { flushes: ins.take("ftz"), ..Format::plain(tested) }.decode(c)[0].fcmp(FloatPredicate::Oge, 0.0)
        }
        _ if tested.is_signed() => c.icmp(IntPredicate::Sge, 0),
        _ => return None,
    };
    one(is_first.select(a, b))
}

fn test_class<'e>(ins: &mut Instruction<'e>) -> Results<'e> {
    let [a] = ins.read([ins.ty().filter(|ty| !ty.is_narrow_float())?])?;
    let classes = ins.choose(&CLASSES)?;
    one(ins.emit.intrinsic(Intrinsic::IsFpClass, TypeId::BOOL, &[a, ins.emit.int(TypeId::I32, classes)]))
}
