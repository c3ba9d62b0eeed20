//! `atomicrmw`: one instruction where SPIR-V or an allowed extension has it, and otherwise a loop.

use spirv::{Op as Opcode, OpenclStd100Op as Cl};

use super::{Place, is_narrow, reinterpret, word_type};
use crate::error::Result;
use crate::grammar::Extension;
use crate::ir::*;
use crate::passes::lower::emitter::Emitter;
use crate::passes::lower::intrinsics::float::Extremum;

impl Place {
    /// Gives the old value.
    pub(super) fn update(self, e: &mut Emitter, op: RmwOp, operand: Value, order: Ordering) -> Result<Value> {
        let ty = e.type_of(operand);
        let word = word_type(e, ty)?;
        if let Some(opcode) = native(e, op, ty) {
            let operand = if op == RmwOp::FSub { e.emit(Op::FNeg, ty, &[operand]) } else { operand };
            return Ok(self.instruction(e, opcode, ty, &[order], &[operand]));
        }
        let name = self.helper_name(e, &format!("{op:?}.{order:?}"), operand);
        Ok(e.call_helper(name, ty, &[self.pointer, operand], |e, params| {
            let place = Place { pointer: params[0], ..self };
            let first = place.load(e, word, Ordering::Monotonic);
            let [old] = e.iterate([first], |e, [expected]| {
                let old = reinterpret(e, expected, ty);
                let new = updated(e, op, old, params[1]);
                let new = reinterpret(e, new, word);
                let seen = place.compare_exchange(e, expected, new, [order, Ordering::Monotonic]);
                ([seen], e.icmp(IntPredicate::Ne, seen, expected))
            });
            Some(reinterpret(e, old, ty))
        }))
    }
}

fn native(e: &Emitter, op: RmwOp, ty: TypeId) -> Option<Opcode> {
    if (ty != TypeId::F16 && is_narrow(e, ty)) || (e.cx.lanes(ty).is_some() && e.cx.float_kind(ty).is_none()) {
        return None;
    }
    let allowed = |for_scalars| match e.cx[ty] {
        // A loop on `bfloat` would need an extension too, for its arithmetic.
        Type::Float(FloatKind::BFloat) => true,
        Type::Float(_) => e.target.options.allows(for_scalars),
        Type::Vector { element: TypeId::F16, lanes: 2 | 4 } => {
            e.target.options.allows(Extension::SPV_NV_shader_atomic_fp16_vector)
        }
        _ => false,
    };
    let add = if ty == TypeId::F16 {
        Extension::SPV_EXT_shader_atomic_float16_add
    } else {
        Extension::SPV_EXT_shader_atomic_float_add
    };
    let min_max = Extension::SPV_EXT_shader_atomic_float_min_max;
    Some(match op {
        RmwOp::Xchg => Opcode::AtomicExchange,
        RmwOp::Add => Opcode::AtomicIAdd,
        RmwOp::Sub => Opcode::AtomicISub,
        RmwOp::And => Opcode::AtomicAnd,
        RmwOp::Or => Opcode::AtomicOr,
        RmwOp::Xor => Opcode::AtomicXor,
        RmwOp::Max => Opcode::AtomicSMax,
        RmwOp::Min => Opcode::AtomicSMin,
        RmwOp::UMax => Opcode::AtomicUMax,
        RmwOp::UMin => Opcode::AtomicUMin,
        RmwOp::FAdd | RmwOp::FSub if allowed(add) => Opcode::AtomicFAddEXT,
        RmwOp::FMax if allowed(min_max) => Opcode::AtomicFMaxEXT,
        RmwOp::FMin if allowed(min_max) => Opcode::AtomicFMinEXT,
        _ => return None,
    })
}

/// What the operation stores.
fn updated(e: &mut Emitter, op: RmwOp, old: Value, operand: Value) -> Value {
    match op {
        RmwOp::Xchg => operand,
        RmwOp::Add => e.add(old, operand),
        RmwOp::Sub => e.sub(old, operand),
        RmwOp::And => e.and(old, operand),
        RmwOp::Or => e.or(old, operand),
        RmwOp::Xor => e.xor(old, operand),
        RmwOp::Nand => {
            let both = e.and(old, operand);
            e.not(both)
        }
        RmwOp::Max => e.pick(IntPredicate::Sgt, old, operand),
        RmwOp::Min => e.pick(IntPredicate::Slt, old, operand),
        RmwOp::UMax => e.pick(IntPredicate::Ugt, old, operand),
        RmwOp::UMin => e.pick(IntPredicate::Ult, old, operand),
        RmwOp::FAdd => e.binary(BinaryOp::FAdd, old, operand),
        RmwOp::FSub => e.binary(BinaryOp::FSub, old, operand),
        RmwOp::FMax => e.opencl(Cl::fmax, &[old, operand]),
        RmwOp::FMin => e.opencl(Cl::fmin, &[old, operand]),
        RmwOp::FMaximum => Extremum::Greatest.or_nan(e, old, operand, Flags::empty()),
        RmwOp::FMinimum => Extremum::Least.or_nan(e, old, operand, Flags::empty()),
        RmwOp::FMaximumNum => Extremum::Greatest.of_numbers(e, old, operand, Flags::empty()),
        RmwOp::FMinimumNum => Extremum::Least.of_numbers(e, old, operand, Flags::empty()),
        RmwOp::UIncWrap => {
            let (next, zero) = (e.binary_imm(BinaryOp::Add, old, 1), e.int_like(old, 0));
            let below = e.icmp(IntPredicate::Ult, old, operand);
            e.select(below, next, zero)
        }
        RmwOp::UDecWrap => {
            // Zero wraps to the greatest value, so one minimum covers both reasons to restart.
            let next = e.binary_imm(BinaryOp::Sub, old, 1);
            e.pick(IntPredicate::Ult, next, operand)
        }
        RmwOp::USubCond | RmwOp::USubSat => {
            let (difference, fits) = (e.sub(old, operand), e.icmp(IntPredicate::Uge, old, operand));
            let otherwise = if op == RmwOp::USubCond { old } else { e.int_like(old, 0) };
            e.select(fits, difference, otherwise)
        }
    }
}
