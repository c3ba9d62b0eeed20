//! Reductions of vectors, and the intrinsics that rearrange lanes.

use super::Call;
use crate::ir::*;
use crate::passes::lower::emitter::Emitter;

fn lane_count(e: &Emitter, ty: TypeId) -> u32 {
    e.cx.lanes(ty).unwrap_or(1)
}

/// The lanes of a reduction, read with the instruction that the Khronos translator uses.
fn reduced_lanes(e: &mut Emitter, vector: Value) -> Vec<Value> {
    let (cx, ty) = (e.cx, e.type_of(vector));
    if e.target.lacks_vector(ty) {
        return e.lanes(vector);
    }
    let lanes = 0..lane_count(e, ty);
    lanes.map(|lane| e.spirv(spirv::Op::VectorExtractDynamic, cx.scalar(ty), &[vector, cx.i32(lane).into()])).collect()
}

/// Combines neighbours until one value is left.
pub(super) fn reduce(e: &mut Emitter, call: &Call, combine: impl Fn(&mut Emitter, Value, Value) -> Value) -> Value {
    let mut values = reduced_lanes(e, call.args[0]);
    while values.len() > 1 {
        values = values.chunks(2).map(|pair| pair.get(1).map_or(pair[0], |&next| combine(e, pair[0], next))).collect();
    }
    values[0]
}

pub(super) fn reduce_in_order(e: &mut Emitter, call: &Call, op: BinaryOp) -> Value {
    reduced_lanes(e, call.args[1]).into_iter().fold(call.args[0], |total, lane| e.binary(op, total, lane))
}

pub(super) fn reduce_partly(e: &mut Emitter, call: &Call, op: BinaryOp) -> Value {
    let (addends, count) = (call.args[1], lane_count(e, call.ty));
    (0..lane_count(e, e.type_of(addends))).step_by(count as usize).fold(call.args[0], |total, start| {
        let slice = e.shuffle(addends, addends, start..start + count);
        e.binary(op, total, slice)
    })
}

pub(super) fn reverse(e: &mut Emitter, call: &Call) -> Value {
    let count = lane_count(e, call.ty);
    e.shuffle(call.args[0], call.args[0], (0..count).rev())
}

pub(super) fn splice(e: &mut Emitter, call: &Call, left: bool) -> Value {
    if e.cx.as_int(call.args[2]).is_none() {
        return splice_at_run_time(e, call, left);
    }
    let (count, offset) = (lane_count(e, call.ty), call.immediate(e, 2));
    let start = if left { offset.min(count) } else { count.saturating_sub(offset) };
    e.shuffle(call.args[0], call.args[1], start..start + count)
}

fn splice_at_run_time(e: &mut Emitter, call: &Call, left: bool) -> Value {
    let (count, element) = (lane_count(e, call.ty), e.cx.scalar(call.ty));
    let start = if left { call.args[2] } else { e.sub(e.cx.i32(count).into(), call.args[2]) };
    let pick = |lane: u32| {
        let index = e.binary_imm(BinaryOp::Add, start, lane.into());
        let is_in_first = e.icmp_imm(IntPredicate::Ult, index, count.into());
        let index = e.binary_imm(BinaryOp::URem, index, count.into());
        let [first, second] = [0, 1].map(|half| e.emit(Op::ExtractElement, element, &[call.args[half], index]));
        e.select(is_in_first, first, second)
    };
    let lanes: Vec<Value> = (0..count).map(pick).collect();
    e.compose(call.ty, &lanes)
}

pub(super) fn insert(e: &mut Emitter, call: &Call) -> Value {
    let lanes = (call.immediate(e, 2)..).zip(e.lanes(call.args[1]));
    lanes.fold(call.args[0], |vector, (index, lane)| e.insert_member(vector, lane, index))
}

pub(super) fn extract(e: &mut Emitter, call: &Call) -> Value {
    let (start, count) = (call.immediate(e, 1), lane_count(e, call.ty));
    e.shuffle(call.args[0], call.args[0], start..start + count)
}

pub(super) fn interleave(e: &mut Emitter, call: &Call) -> Value {
    let ways = call.args.len() as u32;
    let lanes: Vec<Value> =
        (0..lane_count(e, call.ty)).map(|lane| e.member(call.args[(lane % ways) as usize], lane / ways)).collect();
    e.compose(call.ty, &lanes)
}

pub(super) fn deinterleave(e: &mut Emitter, call: &Call) -> Value {
    let (vector, ways) = (call.args[0], e.cx.member_count(call.ty).unwrap_or(1));
    let count = lane_count(e, e.type_of(vector));
    let strands: Vec<Value> =
        (0..ways as u32).map(|first| e.shuffle(vector, vector, (first..count).step_by(ways as usize))).collect();
    e.compose(call.ty, &strands)
}

/// The vector of the numbers of its own lanes.
fn lane_numbers(e: &Emitter, ty: TypeId) -> Value {
    let numbers = (0..lane_count(e, ty)).map(|lane| e.cx.int(e.cx.scalar(ty), lane.into()));
    e.cx.constant(ty, Constant::Aggregate(numbers.collect())).into()
}

pub(super) fn steps(e: &mut Emitter, call: &Call) -> Value {
    lane_numbers(e, call.ty)
}

/// Compares with the distance to the end, since adding to the base could wrap.
pub(super) fn active_lanes(e: &mut Emitter, call: &Call) -> Value {
    let (base, end) = (call.args[0], call.args[1]);
    let start = e.pick(IntPredicate::Ult, base, end);
    let remaining = e.sub(end, start);
    let remaining = e.resize(remaining, e.width(remaining).max(32), false);
    let remaining = e.broadcast(remaining, call.ty);
    let numbers = lane_numbers(e, e.type_of(remaining));
    e.icmp(IntPredicate::Ult, numbers, remaining)
}

pub(super) fn first_set_lane(e: &mut Emitter, call: &Call) -> Value {
    let (cx, lanes) = (e.cx, e.lanes(call.args[0]));
    lanes.iter().enumerate().rfold(cx.int(call.ty, lanes.len() as u64).into(), |later, (number, &lane)| {
        let is_set = e.icmp_imm(IntPredicate::Ne, lane, 0);
        e.select(is_set, cx.int(call.ty, number as u64), later)
    })
}

pub(super) fn last_active(e: &mut Emitter, call: &Call) -> Value {
    let lanes = e.lanes(call.args[0]).into_iter().zip(e.lanes(call.args[1]));
    lanes.fold(call.args[2], |earlier, (lane, active)| e.select(active, lane, earlier))
}

pub(super) fn compress(e: &mut Emitter, call: &Call) -> Value {
    let mut filled = e.cx.i32(0).into();
    let lanes = e.lanes(call.args[0]).into_iter().zip(e.lanes(call.args[1]));
    lanes.fold(call.args[2], |result, (lane, active)| {
        let appended = e.emit(Op::InsertElement, call.ty, &[result, lane, filled]);
        let step = e.resize(active, 32, false);
        filled = e.add(filled, step);
        e.select(active, appended, result)
    })
}

pub(super) fn matches(e: &mut Emitter, call: &Call) -> Value {
    let found = e.lanes(call.args[1]).into_iter().fold(e.cx.zero(call.ty).into(), |found, needle| {
        let needle = e.broadcast(needle, call.ty);
        let equal = e.icmp(IntPredicate::Eq, call.args[0], needle);
        e.or(found, equal)
    });
    e.and(found, call.args[2])
}
