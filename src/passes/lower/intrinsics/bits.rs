//! Counting, reversing and funnel-shifting bits.

use spirv::OpenclStd100Op as Cl;

use super::Call;
use crate::grammar::Extension;
use crate::ir::*;
use crate::passes::lower::arithmetic::NARROW_BITS;
use crate::passes::lower::emitter::{Emitter, implementation_name, overloaded_name};
use crate::passes::lower::target::container_width;

/// The value in standard integers, the lowest first.
fn chunks(e: &mut Emitter, value: Value) -> Vec<Value> {
    let (width, chunk) = (e.width(value), container_width(e.width(value)));
    e.split_fields(value, &vec![chunk; width.div_ceil(chunk) as usize])
}

pub fn count_ones(e: &mut Emitter, value: Value) -> Value {
    let counts: Vec<Value> = chunks(e, value).into_iter().map(|chunk| e.opencl(Cl::popcount, &[chunk])).collect();
    let total = counts[1..].iter().fold(counts[0], |total, &count| e.add(total, count));
    e.resize(total, e.width(value), false)
}

/// Counts zeros up to the first one, from the end of `chunks` backwards.
fn count_zeros(e: &mut Emitter, op: Cl, chunks: &[Value]) -> Value {
    chunks[1..].iter().fold(e.opencl(op, &chunks[..1]), |beyond, &chunk| {
        let (here, is_empty) = (e.opencl(op, &[chunk]), e.icmp_imm(IntPredicate::Eq, chunk, 0));
        let both = e.add(here, beyond);
        e.select(is_empty, both, here)
    })
}

pub fn count_leading_zeros(e: &mut Emitter, value: Value) -> Value {
    let (width, chunks) = (e.width(value), chunks(e, value));
    let padded = count_zeros(e, Cl::clz, &chunks);
    let padding = width.next_multiple_of(e.width(padded)) - width;
    let count = e.sub(padded, e.int_like(padded, padding.into()));
    e.resize(count, width, false)
}

pub fn count_trailing_zeros(e: &mut Emitter, value: Value) -> Value {
    let (width, mut chunks) = (e.width(value), chunks(e, value));
    chunks.reverse();
    // A one just above the value stops the count there.
    let above = width % e.width(chunks[0]);
    chunks[0] = e.or(chunks[0], e.bits_like(chunks[0], |bit| above != 0 && bit == above));
    let count = count_zeros(e, Cl::ctz, &chunks);
    e.resize(count, width, false)
}

pub(super) fn swap_bytes(e: &mut Emitter, call: &Call) -> Value {
    if e.width(call.args[0]) > NARROW_BITS {
        let mut bytes = e.split_fields(call.args[0], &vec![8; e.width(call.args[0]) as usize / 8]);
        bytes.reverse();
        return e.join_fields(&bytes, 8 * bytes.len() as u32);
    }
    if !e.target.is_standard_int(call.ty) {
        return swapped(e, call.args[0]);
    }
    let name = implementation_name(&overloaded_name(e, call.intrinsic.name(), &call.args));
    e.call_helper(name, call.ty, &call.args, |e, params| Some(swapped(e, params[0])))
}

fn swapped(e: &mut Emitter, value: Value) -> Value {
    let last = e.width(value) / 8 - 1;
    let move_to = |to: u32| {
        let op = if to > last - to { BinaryOp::Shl } else { BinaryOp::LShr };
        (to, e.shift(op, value, 8 * to.abs_diff(last - to)))
    };
    let mut bytes: Vec<(u32, Value)> = (0..=last).rev().map(move_to).collect();
    for (to, byte) in bytes.iter_mut().filter(|(to, _)| *to != 0 && *to != last) {
        *byte = e.and(*byte, e.bits_like(value, |bit| bit / 8 == *to));
    }
    bytes[1..].iter().fold(bytes[0].1, |all, &(_, byte)| e.or(all, byte))
}

pub(super) fn reverse(e: &mut Emitter, call: &Call) -> Value {
    if e.target.options.allows(Extension::SPV_KHR_bit_instructions)
        && !e.target.lacks(call.ty)
        && e.width(call.args[0]) > 1
    {
        return e.spirv(spirv::Op::BitReverse, call.ty, &call.args);
    }
    let name = overloaded_name(e, call.intrinsic.name(), &call.args).replace('.', "_");
    e.call_helper(name, call.ty, &call.args, |e, params| {
        let width = e.width(params[0]);
        let padded_width = width.next_power_of_two();
        let mut value = e.resize(params[0], padded_width, false);
        // Swaps neighbouring bits, then pairs, and so on up to the halves.
        for span in (0..padded_width.ilog2()).map(|power| 1 << power) {
            let lower_halves = e.bits_like(value, |bit| bit & span == 0);
            let (low, high) = (e.and(value, lower_halves), e.shift(BinaryOp::LShr, value, span));
            let (raised, lowered) = (e.shift(BinaryOp::Shl, low, span), e.and(high, lower_halves));
            value = e.or(raised, lowered);
        }
        Some(e.bit_field(value, padded_width - width, width))
    })
}

pub(super) fn funnel_shift(e: &mut Emitter, call: &Call) -> Value {
    let left = call.intrinsic == Intrinsic::Fshl;
    let (high, low, amount) = (call.args[0], call.args[1], call.args[2]);
    let (kept, width) = (usize::from(!left), e.width(amount));
    if !e.target.is_standard_int(call.ty) {
        let amount = e.binary_imm(BinaryOp::URem, amount, width.into());
        return shift_unless_zero(e, [high, low], amount, kept);
    }
    if high == low {
        let amount = if left { amount } else { e.negate(amount) };
        return e.opencl(Cl::rotate, &[high, amount]);
    }
    let name = implementation_name(&overloaded_name(e, call.intrinsic.name(), &[high]));
    e.call_helper(name, call.ty, &call.args, |e, params| {
        let halves = [params[0], params[1]];
        let amount = e.binary_imm(BinaryOp::URem, params[2], width.into());
        if e.cx.lanes(call.ty).is_some() {
            return Some(shift_unless_zero(e, halves, amount, kept));
        }
        let unmoved = e.icmp_imm(IntPredicate::Eq, amount, 0);
        e.return_if(unmoved, |_| Some(halves[kept]));
        Some(shift_halves(e, halves, amount, kept))
    })
}

fn shift_unless_zero(e: &mut Emitter, halves: [Value; 2], amount: Value, kept: usize) -> Value {
    let (unmoved, shifted) = (e.icmp_imm(IntPredicate::Eq, amount, 0), shift_halves(e, halves, amount, kept));
    e.select(unmoved, halves[kept], shifted)
}

/// Shifts the `kept` one of a high and a low half outwards, and the other in. The amount must not be zero.
fn shift_halves(e: &mut Emitter, halves: [Value; 2], amount: Value, kept: usize) -> Value {
    let directions = [BinaryOp::Shl, BinaryOp::LShr];
    let staying = e.binary(directions[kept], halves[kept], amount);
    let rest = e.sub(e.int_like(amount, e.width(amount).into()), amount);
    let entering = e.binary(directions[1 - kept], halves[1 - kept], rest);
    e.or(staying, entering)
}

/// Spreads the low bits of a value over the places that a mask has set.
pub(super) fn deposit(e: &mut Emitter, call: &Call) -> Value {
    over_mask_bits(e, call, "pdep", |e, value, place, packed_place| (e.and(value, packed_place), place))
}

/// Packs the bits of a value at the places that a mask has set.
pub(super) fn extract(e: &mut Emitter, call: &Call) -> Value {
    over_mask_bits(e, call, "pext", |e, value, place, packed_place| (e.and(value, place), packed_place))
}

/// Goes through the bits of the mask from the lowest. From the value, the next such bit and the next bit of the
/// packed form, `moved` gives a bit to test, and the bit that it sets in the result.
fn over_mask_bits(
    e: &mut Emitter,
    call: &Call,
    stem: &str,
    moved: fn(&mut Emitter, Value, Value, Value) -> (Value, Value),
) -> Value {
    let name = overloaded_name(e, stem, &call.args[..1]);
    e.call_helper(name, call.ty, &call.args, |e, params| {
        let [zero, one] = [0, 1].map(|number| e.int_like(params[0], number));
        let [result, ..] = e.iterate([zero, params[1], one], |e, [result, mask, packed_place]| {
            let negated = e.negate(mask);
            let place = e.and(mask, negated);
            let (tested, set) = moved(e, params[0], place, packed_place);
            let is_set = e.icmp_imm(IntPredicate::Ne, tested, 0);
            let bit = e.select(is_set, set, zero);
            let next = [e.or(result, bit), e.xor(mask, place), e.add(packed_place, packed_place)];
            let lanes_left = e.lanes(next[1]);
            let left = lanes_left[1..].iter().fold(lanes_left[0], |left, &lane| e.or(left, lane));
            (next, e.icmp_imm(IntPredicate::Ne, left, 0))
        });
        Some(result)
    })
}

pub(super) fn carryless_product(e: &mut Emitter, call: &Call) -> Value {
    let name = overloaded_name(e, "clmul", &call.args[..1]);
    e.call_helper(name, call.ty, &call.args, |e, params| {
        let (left, right) = (params[0], params[1]);
        Some((0..e.width(left)).fold(e.int_like(left, 0), |product, place| {
            let power = e.and(right, e.bits_like(right, |bit| bit == place));
            let row = e.mul(left, power);
            e.xor(product, row)
        }))
    })
}
