//! Shuffles, votes, matches and reductions, in terms of the four [`Primitive`]s.
//!
//! A member mask of `None` is that of the forms without `_sync`: the lanes that are at the same instruction.

use super::threads::lane;
use super::{CallSite, Row, row};
use crate::error::Result;
use crate::ir::BinaryOp::{Add, And, LShr, Or, Shl, Sub, Xor};
use crate::ir::*;
use crate::passes::cuda::warps::{Primitive, WARP_SIZE};

const LANE_BITS: i64 = WARP_SIZE as i64 - 1;
/// PTX's shuffles take the bits that select a segment of the warp from this bit of their last operand on.
const SEGMENT_SHIFT: i64 = 8;

pub const ROWS: &[Row] = &[
    row("nvvm.shfl.sync.*", "inii", ptx_shuffle),
    row("nvvm.shfl.*", "nii", ptx_shuffle),
    row("shfl shfl_up shfl_down shfl_xor", "ni", cuda_shuffle),
    row("shfl shfl_up shfl_down shfl_xor", "nii", cuda_shuffle),
    row("shfl_sync shfl_up_sync shfl_down_sync shfl_xor_sync", "ini", cuda_shuffle),
    row("shfl_sync shfl_up_sync shfl_down_sync shfl_xor_sync", "inii", cuda_shuffle),
    row("nvvm.vote.any any", "i", |call| vote_on_argument(call, Vote::Any)),
    row("nvvm.vote.all all", "i", |call| vote_on_argument(call, Vote::All)),
    row("nvvm.vote.uni", "i", |call| vote_on_argument(call, Vote::Uniform)),
    row("nvvm.vote.ballot ballot", "i", |call| vote_on_argument(call, Vote::Ballot)),
    row("nvvm.vote.any.sync any_sync", "ii", |call| vote_on_argument(call, Vote::Any)),
    row("nvvm.vote.all.sync all_sync", "ii", |call| vote_on_argument(call, Vote::All)),
    row("nvvm.vote.uni.sync uni_sync", "ii", |call| vote_on_argument(call, Vote::Uniform)),
    row("nvvm.vote.ballot.sync ballot_sync", "ii", |call| vote_on_argument(call, Vote::Ballot)),
    row("nvvm.activemask activemask", "", |call| Ok(Some(active_mask(call)))),
    row("nvvm.bar.warp.sync syncwarp", "i", |call| synchronise(call, call.arguments[0])),
    row("syncwarp", "", |call| synchronise(call, constant(call.cx(), -1))),
    row("nvvm.match.any.sync.* match_any_sync", "in", |call| {
        Ok(Some(match_any(call, call.arguments[0], call.arguments[1])))
    }),
    row("nvvm.match.all.sync.*", "in", |call| {
        let (lanes, agree) = match_all(call, call.arguments[0], call.arguments[1]);
        with_predicate(call, lanes, agree)
    }),
    row("match_all_sync", "inp", |call| {
        let (lanes, agree) = match_all(call, call.arguments[0], call.arguments[1]);
        let agree = call.builder.resize_int(agree, TypeId::I32, false);
        call.store(agree, call.arguments[2]);
        Ok(Some(lanes))
    }),
    row("nvvm.redux.sync.*", "ii", |call| {
        let operation = call.name.trim_start_matches("nvvm.redux.sync.");
        reduce(call, operation, call.arguments[1], call.arguments[0]).map(Some).ok_or_else(|| call.unknown())
    }),
    row("reduce_*", "ii", cuda_reduce),
];

fn primitive(call: &mut CallSite, primitive: Primitive, mask: Option<Value>, operands: &[Value]) -> Value {
    let mask = mask.map_or(call.cx().i32(Primitive::CONVERGED).into(), |mask| call.int32(mask));
    let arguments = [&[mask], operands].concat();
    call.external(primitive.symbol().into(), primitive.ty(call.cx()), &arguments)
}

/// The member mask, and the arguments after it.
fn masked(call: &CallSite) -> (Option<Value>, Vec<Value>) {
    let (mask, rest) = call.arguments.split_at(call.name.contains("sync").into());
    (mask.first().copied(), rest.to_vec())
}

/// Some intrinsics return a struct of the value and a predicate.
fn with_predicate(call: &mut CallSite, value: Value, predicate: Value) -> Result<Option<Value>> {
    Ok(Some(match call.cx().fields(call.ty) {
        None => value,
        Some(fields) if fields == [call.builder.type_of(value), TypeId::BOOL] => {
            call.builder.compose(call.ty, &[value, predicate])
        }
        Some(_) => return Err(call.unknown()),
    }))
}

#[derive(Clone, Copy, PartialEq)]
pub enum Direction {
    Index,
    Up,
    Down,
    Butterfly,
}

fn ptx_shuffle(call: &mut CallSite) -> Result<Option<Value>> {
    let direction = match call.name.rsplit('.').nth(1) {
        Some("idx") => Direction::Index,
        Some("up") => Direction::Up,
        Some("down") => Direction::Down,
        Some("bfly") => Direction::Butterfly,
        _ => return Err(call.unknown()),
    };
    let (mask, arguments) = masked(call);
    let [value, offset, control] = arguments[..] else { return Err(call.unknown()) };
    let (value, is_inside) = shuffle(call, direction, mask, value, offset, control);
    with_predicate(call, value, is_inside)
}

fn cuda_shuffle(call: &mut CallSite) -> Result<Option<Value>> {
    let direction = match call.name.split('_').nth(1) {
        Some("up") => Direction::Up,
        Some("down") => Direction::Down,
        Some("xor") => Direction::Butterfly,
        _ => Direction::Index,
    };
    let ((mask, arguments), warp) = (masked(call), call.cx().i32(WARP_SIZE).into());
    let width = call.int32(arguments.get(2).copied().unwrap_or(warp));
    let segment = fold(call.builder, Sub, warp, width);
    let control = fold(call.builder, Shl, segment, constant(call.builder.cx, SEGMENT_SHIFT));
    let limit = constant(call.cx(), if direction == Direction::Up { 0 } else { LANE_BITS });
    let control = fold(call.builder, Or, control, limit);
    Ok(Some(shuffle(call, direction, mask, arguments[0], arguments[1], control).0))
}

/// PTX's `shfl`, and whether the source lane is in the caller's segment. If it is not, the value is the caller's own.
pub fn shuffle(
    call: &mut CallSite,
    direction: Direction,
    mask: Option<Value>,
    value: Value,
    offset: Value,
    control: Value,
) -> (Value, Value) {
    let (cx, lane, offset, control) = (call.cx(), lane(call), call.int32(offset), call.int32(control));
    let (builder, lane_bits) = (&mut *call.builder, constant(cx, LANE_BITS));
    let offset = fold(builder, And, offset, lane_bits);
    let segment = fold(builder, LShr, control, constant(cx, SEGMENT_SHIFT));
    let segment = fold(builder, And, segment, lane_bits);
    let within = fold(builder, Xor, segment, lane_bits);
    let first = fold(builder, And, lane, segment);
    let limit = fold(builder, And, control, within);
    let limit = fold(builder, Or, first, limit);
    let source = match direction {
        Direction::Up => builder.binary(Sub, lane, offset),
        Direction::Down => builder.binary(Add, lane, offset),
        Direction::Butterfly => builder.binary(Xor, lane, offset),
        Direction::Index => {
            let place = fold(builder, And, offset, within);
            fold(builder, Or, first, place)
        }
    };
    let test = if direction == Direction::Up { IntPredicate::Sge } else { IntPredicate::Sle };
    let is_inside = builder.icmp(test, source, limit);
    let source = builder.select(is_inside, source, lane);
    let bits = as_integer(builder, value);
    let bits = read_lane(call, mask, bits, source);
    (call.builder.cast(CastOp::Bitcast, bits, call.builder.type_of(value)), is_inside)
}

fn as_integer(builder: &mut Builder, number: Value) -> Value {
    let bits = builder.cx.scalar_bits(builder.type_of(number)).unwrap_or(u32::BITS);
    builder.cast(CastOp::Bitcast, number, builder.cx.intern_type(Type::Int(bits)))
}

/// Another lane's integer, word by word.
fn read_lane(call: &mut CallSite, mask: Option<Value>, integer: Value, source: Value) -> Value {
    let (cx, ty) = (call.cx(), call.builder.type_of(integer));
    let mut whole = cx.zero(ty).into();
    for shift in (0..cx.int_bits(ty).unwrap_or(1)).step_by(u32::BITS as usize) {
        let shift = cx.int(ty, shift.into()).into();
        let word = fold(call.builder, LShr, integer, shift);
        let word = call.builder.resize_int(word, TypeId::I32, false);
        let word = primitive(call, Primitive::Shuffle, mask, &[word, source]);
        let part = call.builder.resize_int(word, ty, false);
        let part = fold(call.builder, Shl, part, shift);
        whole = fold(call.builder, Or, whole, part);
    }
    whole
}

fn constant(cx: &Context, value: i64) -> Value {
    cx.signed_int(TypeId::I32, value).into()
}

/// Most of a shuffle's operands are constants, so most of its arithmetic is done here.
fn fold(builder: &mut Builder, op: BinaryOp, left: Value, right: Value) -> Value {
    let cx = builder.cx;
    match (op, cx.as_int(left), cx.as_int(right)) {
        (And, _, Some(0)) | (Or, Some(0), _) => right,
        (Shl | LShr, _, Some(0)) => left,
        _ => fold::fold(cx, Op::Binary(op), builder.type_of(left), &[left, right])
            .map_or_else(|| builder.binary(op, left, right), Value::Const),
    }
}

#[derive(Clone, Copy)]
pub enum Vote {
    Any,
    All,
    Uniform,
    Ballot,
}

fn vote_on_argument(call: &mut CallSite, kind: Vote) -> Result<Option<Value>> {
    let (mask, arguments) = masked(call);
    let predicate = match call.builder.type_of(arguments[0]) {
        TypeId::BOOL => arguments[0],
        ty => call.builder.icmp(IntPredicate::Ne, arguments[0], call.builder.cx.zero(ty)),
    };
    Ok(Some(vote(call, kind, mask, predicate)))
}

/// The members' vote on a truth value.
pub fn vote(call: &mut CallSite, kind: Vote, mask: Option<Value>, predicate: Value) -> Value {
    let mut test_ballot = |test, of_objections| {
        let predicate = if of_objections { call.builder.not(predicate) } else { predicate };
        let ballot = primitive(call, Primitive::Ballot, mask, &[predicate]);
        call.builder.icmp(test, ballot, call.builder.cx.i32(0))
    };
    match kind {
        Vote::Any => test_ballot(IntPredicate::Ne, false),
        Vote::All => test_ballot(IntPredicate::Eq, true),
        Vote::Uniform => {
            let [none, all] = [false, true].map(|of_objections| test_ballot(IntPredicate::Eq, of_objections));
            call.builder.binary(Or, none, all)
        }
        Vote::Ballot => primitive(call, Primitive::Ballot, mask, &[predicate]),
    }
}

pub fn active_mask(call: &mut CallSite) -> Value {
    primitive(call, Primitive::Members, None, &[])
}

pub fn synchronise(call: &mut CallSite, mask: Value) -> Result<Option<Value>> {
    primitive(call, Primitive::Synchronise, Some(mask), &[]);
    Ok(None)
}

/// Folds each member's integer into a word. `step` gets the word so far, a member's integer and its lane's bit.
fn fold_members(
    call: &mut CallSite,
    mask: Value,
    integer: Value,
    start: i64,
    step: impl Fn(&mut Builder, [Value; 3]) -> Value,
) -> Value {
    let (cx, members) = (call.cx(), primitive(call, Primitive::Members, Some(mask), &[]));
    let (before, [each, done]) = (call.builder.block, ["lane", "lanes.done"].map(|name| call.builder.new_block(name)));
    call.builder.branch(each);
    call.builder.block = each;
    let [source, so_far] = [0, start].map(|first| call.builder.phi(TypeId::I32, &[(constant(cx, first), before)]));
    let other = read_lane(call, Some(mask), integer, source);
    let builder = &mut *call.builder;
    let bit = builder.binary(Shl, cx.i32(1), source);
    let member = builder.binary(And, members, bit);
    let is_member = builder.icmp(IntPredicate::Ne, member, cx.i32(0));
    let folded = step(builder, [so_far, other, bit]);
    let folded = builder.select(is_member, folded, so_far);
    let next = builder.binary_imm(Add, source, 1);
    builder.add_incoming(source, next, each);
    builder.add_incoming(so_far, folded, each);
    let has_more = builder.icmp(IntPredicate::Ult, next, cx.i32(WARP_SIZE));
    builder.cond_branch(has_more, each, done);
    builder.block = done;
    folded
}

/// The members whose number has the same bits.
pub fn match_any(call: &mut CallSite, mask: Value, number: Value) -> Value {
    let own = as_integer(call.builder, number);
    fold_members(call, mask, own, 0, |builder, [lanes, other, bit]| {
        let (is_same, more) = (builder.icmp(IntPredicate::Eq, other, own), builder.binary(Or, lanes, bit));
        builder.select(is_same, more, lanes)
    })
}

/// The members if all their numbers have the same bits, or else 0, and whether they have.
pub fn match_all(call: &mut CallSite, mask: Value, number: Value) -> (Value, Value) {
    let (same, members) = (match_any(call, mask, number), primitive(call, Primitive::Members, Some(mask), &[]));
    let agree = call.builder.icmp(IntPredicate::Eq, same, members);
    (call.builder.select(agree, members, call.builder.cx.i32(0)), agree)
}

fn cuda_reduce(call: &mut CallSite) -> Result<Option<Value>> {
    // The mask is unsigned in every overload, so the value's own letter decides.
    let operation = match call.name.trim_start_matches("reduce_").strip_suffix("_sync") {
        Some("min") if call.symbol.ends_with('j') => "umin",
        Some("max") if call.symbol.ends_with('j') => "umax",
        other => other.unwrap_or_default(),
    };
    reduce(call, operation, call.arguments[0], call.arguments[1]).map(Some).ok_or_else(|| call.unknown())
}

/// PTX's `redux`, with the names that the intrinsics give its operations.
pub fn reduce(call: &mut CallSite, operation: &str, mask: Value, value: Value) -> Option<Value> {
    enum Step {
        Combine(BinaryOp),
        Prefer(IntPredicate),
    }
    let (identity, step) = match operation {
        "add" => (0, Step::Combine(Add)),
        "and" => (-1, Step::Combine(And)),
        "or" => (0, Step::Combine(Or)),
        "xor" => (0, Step::Combine(Xor)),
        "min" => (i32::MAX, Step::Prefer(IntPredicate::Slt)),
        "max" => (i32::MIN, Step::Prefer(IntPredicate::Sgt)),
        "umin" => (-1, Step::Prefer(IntPredicate::Ult)),
        "umax" => (0, Step::Prefer(IntPredicate::Ugt)),
        _ => return None,
    };
    let value = call.int32(value);
    Some(fold_members(call, mask, value, identity.into(), |builder, [so_far, other, _]| match step {
        Step::Combine(op) => builder.binary(op, so_far, other),
        Step::Prefer(test) => {
            let is_better = builder.icmp(test, other, so_far);
            builder.select(is_better, other, so_far)
        }
    }))
}
