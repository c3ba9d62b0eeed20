//! `llvm.is.fpclass`.

use super::Call;
use super::float::fraction_width;
use crate::ir::*;
use crate::passes::lower::emitter::Emitter;

const SIGNALLING_NAN: u32 = 1;
const QUIET_NAN: u32 = 1 << 1;
const ALL_CLASSES: u32 = (1 << 10) - 1;

#[derive(Clone, Copy)]
enum Magnitude {
    Infinite,
    Normal,
    Subnormal,
    Zero,
}

/// The bits of the mask for the negative and the positive numbers of each magnitude.
const SIGNED_CLASSES: [(Magnitude, u32, u32); 4] = [
    (Magnitude::Infinite, 1 << 2, 1 << 9),
    (Magnitude::Normal, 1 << 3, 1 << 8),
    (Magnitude::Subnormal, 1 << 4, 1 << 7),
    (Magnitude::Zero, 1 << 5, 1 << 6),
];

pub(super) fn is_in_classes(e: &mut Emitter, call: &Call) -> Value {
    let (value, mask) = (call.args[0], call.immediate(e, 1));
    if mask.count_ones() > ALL_CLASSES.count_ones() / 2 {
        let excluded = any_of(e, value, call.ty, !mask & ALL_CLASSES);
        return if mask == ALL_CLASSES { e.int_like(excluded, 1) } else { e.not(excluded) };
    }
    any_of(e, value, call.ty, mask)
}

fn any_of(e: &mut Emitter, value: Value, ty: TypeId, mask: u32) -> Value {
    let mut result = e.cx.zero(ty).into();
    if mask & (SIGNALLING_NAN | QUIET_NAN) != 0 {
        let is_nan = e.spirv(spirv::Op::IsNan, ty, &[value]);
        result = narrow(e, is_nan, mask & QUIET_NAN != 0, mask & SIGNALLING_NAN != 0, |e| {
            let (bits, quiet_bit) = (e.float_bits(value), fraction_width(e, value) - 1);
            e.bit_field(bits, quiet_bit, 1)
        });
    }
    for (magnitude, negative, positive) in SIGNED_CLASSES {
        if mask & (negative | positive) != 0 {
            let has_magnitude = has_magnitude(e, value, ty, magnitude);
            let is_negative = |e: &mut Emitter| e.spirv(spirv::Op::SignBitSet, ty, &[value]);
            let in_class = narrow(e, has_magnitude, mask & negative != 0, mask & positive != 0, is_negative);
            result = e.or(result, in_class);
        }
    }
    result
}

/// Narrows a class to the half for which `test` is true, or false, unless both are wanted.
fn narrow(e: &mut Emitter, class: Value, if_true: bool, if_false: bool, test: impl Fn(&mut Emitter) -> Value) -> Value {
    if if_true && if_false {
        return class;
    }
    let tested = test(e);
    let wanted = if if_true { tested } else { e.not(tested) };
    e.and(wanted, class)
}

/// Small numbers are told by their bits, which a device that flushes them to zero leaves alone.
fn has_magnitude(e: &mut Emitter, value: Value, ty: TypeId, magnitude: Magnitude) -> Value {
    let unsigned_bits = |e: &mut Emitter| {
        let bits = e.float_bits(value);
        e.low_bits(bits, e.width(bits) - 1)
    };
    match magnitude {
        Magnitude::Infinite => e.spirv(spirv::Op::IsInf, ty, &[value]),
        Magnitude::Normal => e.spirv(spirv::Op::IsNormal, ty, &[value]),
        Magnitude::Subnormal => {
            let bits = unsigned_bits(e);
            let above_zero = e.binary_imm(BinaryOp::Sub, bits, 1);
            e.icmp_imm(IntPredicate::Ult, above_zero, (1 << fraction_width(e, value)) - 1)
        }
        Magnitude::Zero => {
            let bits = unsigned_bits(e);
            e.icmp_imm(IntPredicate::Eq, bits, 0)
        }
    }
}
