//! Lowers the uses of `i1` as a number: SPIR-V's booleans have logic, but no arithmetic and no conversions.

use rustc_hash::FxHashMap;

use super::emitter::Emitter;
use super::target::Target;
use crate::error::Result;
use crate::ir::*;

/// Whether the result or the first operand is made of booleans.
pub fn has_boolean(cx: &Context, body: &Body, inst: &Inst) -> bool {
    cx.scalar(inst.ty) == TypeId::BOOL || cx.scalar(body.type_of(cx, inst.operands[0])) == TypeId::BOOL
}

#[inline]
pub fn is_unwritable(cx: &Context, body: &Body, inst: &Inst) -> bool {
    match inst.op {
        Op::Binary(BinaryOp::And | BinaryOp::Or | BinaryOp::Xor) | Op::ICmp(IntPredicate::Eq | IntPredicate::Ne) => {
            false
        }
        Op::Binary(_) | Op::ICmp(_) => cx.scalar(body.type_of(cx, inst.operands[0])) == TypeId::BOOL,
        Op::Cast(_) => has_boolean(cx, body, inst),
        Op::Switch | Op::Gep { .. } | Op::ExtractElement | Op::InsertElement => {
            indices(inst).any(|position| cx.scalar(body.type_of(cx, inst.operands[position])) == TypeId::BOOL)
        }
        Op::FCmp(predicate) => matches!(predicate, FloatPredicate::False | FloatPredicate::True),
        _ => false,
    }
}

/// The positions of the operands that choose a case, an element or a lane.
fn indices(inst: &Inst) -> impl Iterator<Item = usize> + use<> {
    let count = inst.operands.len();
    match inst.op {
        Op::Switch => (0..count).step_by(2),
        Op::Gep { .. } => (1..count).step_by(1),
        _ => (count - 1..count).step_by(1),
    }
}

pub fn lower<'cx>(module: &mut Module<'cx>, target: &Target<'cx>, function: FunctionId) -> Result<()> {
    // The booleans that were computed as `i32`, which extending them again would only recompute.
    let mut numbers = FxHashMap::<Value, Value>::default();
    let wanted = |op: &Op| op.is_pure() || *op == Op::Switch;
    target.rewrite(module, function, wanted, |e, id| {
        if !is_unwritable(e.cx, e.body, &e.body[id]) {
            return Ok(Rewrite::Keep);
        }
        let inst = e.body[id].clone();
        Ok(Rewrite::Replace(match (inst.op, &inst.operands[..]) {
            // Only a shift by zero is defined, so the direction does not matter.
            (Op::Binary(BinaryOp::Shl | BinaryOp::LShr | BinaryOp::AShr), &[left, right]) => {
                let (left, right) = (to_i32(e, left, false), to_i32(e, right, false));
                let number = e.binary(BinaryOp::LShr, left, right);
                let result = e.icmp_imm(IntPredicate::Ne, number, 0);
                numbers.insert(result, number);
                result
            }
            (Op::Binary(op), &[left, right]) => arithmetic(e, op, left, right),
            (Op::ICmp(predicate), &[left, right]) => compare(e, predicate, left, right),
            (Op::FCmp(predicate), _) => e.cx.int(inst.ty, (predicate == FloatPredicate::True).into()).into(),
            (Op::Cast(op), &[value]) => match numbers.get(&value) {
                Some(&number) if op == CastOp::ZExt => e.resize_int(number, inst.ty, false),
                _ => convert(e, op, value, inst.ty),
            },
            _ => {
                for position in indices(&inst).filter(|&at| e.width(inst.operands[at]) == 1).collect::<Vec<_>>() {
                    e.body[id].operands[position] =
                        index(e, inst.operands[position], matches!(inst.op, Op::Gep { .. }));
                }
                return Ok(Rewrite::Keep);
            }
        }))
    })
}

fn arithmetic(e: &mut Emitter, op: BinaryOp, left: Value, right: Value) -> Value {
    match op {
        BinaryOp::Add | BinaryOp::Sub => e.xor(left, right),
        BinaryOp::Mul => e.and(left, right),
        // The only divisor is true.
        BinaryOp::URem | BinaryOp::SRem => e.int_like(left, 0),
        _ => left,
    }
}

/// True is the greater as an unsigned number, and the lesser as a signed one.
fn compare(e: &mut Emitter, predicate: IntPredicate, left: Value, right: Value) -> Value {
    use IntPredicate::*;
    let (set, clear) = if matches!(predicate, Ugt | Uge | Slt | Sle) { (left, right) } else { (right, left) };
    let clear = e.not(clear);
    if matches!(predicate, Ugt | Ult | Sgt | Slt) { e.and(set, clear) } else { e.or(set, clear) }
}

fn convert(e: &mut Emitter, op: CastOp, value: Value, to: TypeId) -> Value {
    match op {
        CastOp::ZExt | CastOp::SExt => extend(e, value, to, op == CastOp::SExt),
        CastOp::UiToFp | CastOp::SiToFp | CastOp::IntToPtr => {
            let number = to_i32(e, value, op == CastOp::SiToFp);
            e.cast(op, number, to)
        }
        CastOp::Trunc => lowest_bit(e, value),
        CastOp::FpToUi | CastOp::FpToSi | CastOp::PtrToInt => {
            let ty = e.int_shaped(value, 32);
            let number = e.cast(op, value, ty);
            lowest_bit(e, number)
        }
        _ => value,
    }
}

fn extend(e: &mut Emitter, value: Value, to: TypeId, signed: bool) -> Value {
    let cx = e.cx;
    e.select(value, cx.signed_int(to, if signed { -1 } else { 1 }), cx.zero(to))
}

fn to_i32(e: &mut Emitter, value: Value, signed: bool) -> Value {
    extend(e, value, e.int_shaped(value, 32), signed)
}

/// A constant stays one, as the case of a switch must.
fn index(e: &mut Emitter, value: Value, signed: bool) -> Value {
    if e.cx.as_int(value).is_some() { e.resize(value, 32, signed) } else { to_i32(e, value, signed) }
}

fn lowest_bit(e: &mut Emitter, value: Value) -> Value {
    let bit = e.binary_imm(BinaryOp::And, value, 1);
    e.icmp_imm(IntPredicate::Ne, bit, 0)
}
