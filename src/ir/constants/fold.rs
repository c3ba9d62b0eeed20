//! Evaluates operations on constants. `None` means that the result is no plain constant, or the operands do not fit.

use std::cmp::Ordering;

use crate::ir::{
    BinaryOp, CastOp, ConstId, Constant, Context, FloatKind, IntPredicate, Op, Type, TypeId, UNDEFINED_LANE, Value,
};

/// Inserting into a longer array of zeros would spell all of them out.
const MOST_MEMBERS: u64 = 1 << 10;

pub fn fold(cx: &Context, op: Op, ty: TypeId, operands: &[Value]) -> Option<ConstId> {
    let constant = |index: usize| operands.get(index)?.as_const();
    let literals = |from: usize| {
        operands.get(from..)?.iter().map(|index| index.as_literal().map(u64::from)).collect::<Option<Vec<_>>>()
    };
    let first = constant(0)?;
    let folded = match op {
        Op::ExtractElement => member(cx, first, cx.as_int(constant(1)?)?),
        Op::InsertElement => insert(cx, first, constant(1)?, &[cx.as_int(constant(2)?)?]),
        Op::ExtractValue => {
            literals(1).and_then(|path| path.iter().try_fold(first, |id, &index| member(cx, id, index)))
        }
        Op::InsertValue => insert(cx, first, constant(1)?, &literals(2)?),
        Op::Shuffle => shuffle(cx, ty, first, constant(1)?, &literals(2)?),
        Op::Select if cx.const_type(first) == TypeId::BOOL => {
            let (if_true, if_false) = (constant(1)?, constant(2)?);
            Some(if cx.as_int(first)? == 1 { if_true } else { if_false })
        }
        _ => {
            let operands: Vec<ConstId> = (0..operands.len()).map(constant).collect::<Option<_>>()?;
            lanewise(cx, ty, &operands, |ty, operands| scalar(cx, op, ty, operands))
        }
    };
    folded.filter(|&folded| cx.same_shape(cx.const_type(folded), ty))
}

/// SPIR-V's `OpFMod`: the remainder that has the sign of the divisor.
pub fn float_modulo(cx: &Context, ty: TypeId, left: ConstId, right: ConstId) -> Option<ConstId> {
    if cx.const_type(left) != ty || cx.const_type(right) != ty {
        return None;
    }
    lanewise(cx, ty, &[left, right], |ty, pair| {
        let (left, right) = (float(cx, pair[0])?, float(cx, pair[1])?);
        let (remainder, signed) = (left % right, (left % right).copysign(right));
        Some(cx.float(ty, if remainder == signed { signed } else { remainder + right }))
    })
}

/// Whether this adds zero to a number that is normal in every format, which no rounding or flushing can change.
pub fn is_exact_sum(cx: &Context, op: Op, operands: &[Value]) -> bool {
    let magnitude = |operand: Value| Some(float(cx, operand.as_const()?)?.abs());
    let (Op::Binary(BinaryOp::FAdd), &[left, right]) = (op, operands) else { return false };
    let (Some(left), Some(right)) = (magnitude(left), magnitude(right)) else { return false };
    left.min(right) == 0.0 && left + right >= half::f16::MIN_POSITIVE.to_f64()
}

fn member(cx: &Context, composite: ConstId, index: u64) -> Option<ConstId> {
    cx.const_member(composite, index).filter(|_| Some(index) < cx.member_count(cx.const_type(composite)))
}

fn insert(cx: &Context, composite: ConstId, new: ConstId, path: &[u64]) -> Option<ConstId> {
    let ty = cx.const_type(composite);
    let Some((&index, rest)) = path.split_first() else { return cx.same_shape(ty, cx.const_type(new)).then_some(new) };
    let count = cx.member_count(ty).filter(|&count| count <= MOST_MEMBERS)?;
    let replaced = insert(cx, member(cx, composite, index)?, new, rest)?;
    let members = (0..count).map(|other| if other == index { Some(replaced) } else { member(cx, composite, other) });
    Some(cx.constant(ty, Constant::Aggregate(members.collect::<Option<_>>()?)))
}

fn shuffle(cx: &Context, ty: TypeId, first: ConstId, second: ConstId, mask: &[u64]) -> Option<ConstId> {
    let lanes = u64::from(cx.lanes(cx.const_type(first))?);
    let pick = |&lane: &u64| match lane.checked_sub(lanes) {
        _ if lane == u64::from(UNDEFINED_LANE) => Some(cx.poison(cx.scalar(ty))),
        None => member(cx, first, lane),
        Some(lane) => member(cx, second, lane),
    };
    vector(cx, ty, mask.iter().map(pick))
}

fn vector(cx: &Context, ty: TypeId, lanes: impl Iterator<Item = Option<ConstId>>) -> Option<ConstId> {
    let lanes: Box<[ConstId]> = lanes.collect::<Option<_>>()?;
    let fits =
        cx.lanes(ty) == Some(lanes.len() as u32) && lanes.iter().all(|&lane| cx.const_type(lane) == cx.scalar(ty));
    fits.then(|| cx.constant(ty, Constant::Aggregate(lanes)))
}

fn lanewise(
    cx: &Context,
    ty: TypeId,
    operands: &[ConstId],
    scalar: impl Fn(TypeId, &[ConstId]) -> Option<ConstId>,
) -> Option<ConstId> {
    let lanes = cx.lanes(ty);
    if operands.iter().any(|&operand| cx.lanes(cx.const_type(operand)) != lanes) {
        return None;
    }
    let Some(lanes) = lanes else { return scalar(ty, operands) };
    let lane = |lane| {
        let operands = operands.iter().map(|&operand| member(cx, operand, lane)).collect::<Option<Vec<_>>>()?;
        scalar(cx.scalar(ty), &operands)
    };
    vector(cx, ty, (0..lanes.into()).map(lane))
}

fn scalar(cx: &Context, op: Op, ty: TypeId, operands: &[ConstId]) -> Option<ConstId> {
    match (op, operands) {
        (Op::Select, &[condition, if_true, if_false]) => {
            Some(if cx.as_int(condition)? == 1 { if_true } else { if_false })
        }
        (Op::Cast(op), &[value]) => cast(cx, op, ty, value),
        (Op::FNeg, &[value]) => Some(cx.float(ty, -float(cx, value)?)),
        (_, &[left, right]) if cx.const_type(left) != cx.const_type(right) => None,
        (Op::ICmp(predicate), &[left, right]) => compare(cx, predicate, left, right).map(|holds| cx.bool(holds)),
        (Op::Binary(op), &[left, right]) if cx.const_type(left) == ty => match cx[ty] {
            Type::Float(_) => float_binary(op, float(cx, left)?, float(cx, right)?).map(|value| cx.float(ty, value)),
            _ => integer_binary(cx, op, ty, left, right),
        },
        _ => None,
    }
}

fn float(cx: &Context, id: ConstId) -> Option<f64> {
    let Constant::Float(bits) = cx[id] else { return None };
    match cx.float_kind(cx.const_type(id))? {
        FloatKind::Half => Some(half::f16::from_bits(bits as u16).to_f64()),
        FloatKind::BFloat => Some(half::bf16::from_bits(bits as u16).to_f64()),
        FloatKind::Single => Some(f32::from_bits(bits as u32).into()),
        FloatKind::Double => Some(f64::from_bits(bits)),
        FloatKind::Encoded { .. } => None,
    }
}

/// A double has enough bits that rounding its result again gives what the narrower types would.
fn float_binary(op: BinaryOp, left: f64, right: f64) -> Option<f64> {
    match op {
        BinaryOp::FAdd => Some(left + right),
        BinaryOp::FSub => Some(left - right),
        BinaryOp::FMul => Some(left * right),
        BinaryOp::FDiv => Some(left / right),
        BinaryOp::FRem => Some(left % right),
        _ => None,
    }
}

fn integer_binary(cx: &Context, op: BinaryOp, ty: TypeId, left: ConstId, right: ConstId) -> Option<ConstId> {
    let (a, b, signed_a, signed_b) =
        (cx.as_int(left)?, cx.as_int(right)?, cx.as_signed_int(left)?, cx.as_signed_int(right)?);
    let shift = (b < cx.int_bits(ty)?.into()).then_some(b);
    let defined = match op {
        BinaryOp::Add => Some(a.wrapping_add(b)),
        BinaryOp::Sub => Some(a.wrapping_sub(b)),
        BinaryOp::Mul => Some(a.wrapping_mul(b)),
        BinaryOp::UDiv => a.checked_div(b),
        BinaryOp::URem => a.checked_rem(b),
        BinaryOp::SDiv => signed_a.checked_div(signed_b).map(|value| value as u64),
        BinaryOp::SRem => signed_a.checked_rem(signed_b).map(|value| value as u64),
        BinaryOp::Shl => shift.map(|shift| a << shift),
        BinaryOp::LShr => shift.map(|shift| a >> shift),
        BinaryOp::AShr => shift.map(|shift| (signed_a >> shift) as u64),
        BinaryOp::And => Some(a & b),
        BinaryOp::Or => Some(a | b),
        BinaryOp::Xor => Some(a ^ b),
        _ => return None,
    };
    Some(defined.map_or_else(|| cx.poison(ty), |value| cx.int(ty, value)))
}

fn compare(cx: &Context, predicate: IntPredicate, left: ConstId, right: ConstId) -> Option<bool> {
    use IntPredicate::*;
    let order = match predicate {
        Sgt | Sge | Slt | Sle => cx.as_signed_int(left)?.cmp(&cx.as_signed_int(right)?),
        _ => cx.as_int(left)?.cmp(&cx.as_int(right)?),
    };
    Some(match order {
        Ordering::Less => matches!(predicate, Ne | Ult | Ule | Slt | Sle),
        Ordering::Equal => matches!(predicate, Eq | Ule | Uge | Sle | Sge),
        Ordering::Greater => matches!(predicate, Ne | Ugt | Uge | Sgt | Sge),
    })
}

fn cast(cx: &Context, op: CastOp, ty: TypeId, value: ConstId) -> Option<ConstId> {
    // Going by way of a double would round a wide integer twice.
    let from_integer = |value: i128| cx.float(ty, if ty == TypeId::F32 { (value as f32).into() } else { value as f64 });
    match (op, &cx[value], &cx[ty]) {
        (CastOp::Trunc | CastOp::ZExt, &Constant::Int(value), _) => Some(cx.int(ty, value)),
        (CastOp::SExt, ..) => Some(cx.signed_int(ty, cx.as_signed_int(value)?)),
        (CastOp::FpTrunc | CastOp::FpExt, ..) => Some(cx.float(ty, float(cx, value)?)),
        (CastOp::FpToUi, ..) => Some(cx.int(ty, float(cx, value)? as u64)),
        (CastOp::FpToSi, ..) => Some(cx.signed_int(ty, float(cx, value)? as i64)),
        (CastOp::UiToFp, ..) => Some(from_integer(cx.as_int(value)?.into())),
        (CastOp::SiToFp, ..) => Some(from_integer(cx.as_signed_int(value)?.into())),
        (CastOp::Bitcast, &Constant::Float(bits), Type::Int(_)) => Some(cx.int(ty, bits)),
        (CastOp::Bitcast, &Constant::Int(bits), Type::Float(_)) => Some(cx.constant(ty, Constant::Float(bits))),
        _ => None,
    }
}
