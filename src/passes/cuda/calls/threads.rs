//! Thread indices, barriers and fences, and the operations of warps.

use spirv::{MemorySemantics, Scope};

use super::{CallSite, Row, row};
use crate::error::{Result, bail};
use crate::ir::BinaryOp::{Add, And, LShr, Or, Shl, Sub, Xor};
use crate::ir::*;

pub const WARP_SIZE: u32 = 32;
const LANE_BITS: i64 = WARP_SIZE as i64 - 1;
/// PTX's shuffles take the bits that select a segment of the warp from this bit of their last operand on.
const SEGMENT_SHIFT: i64 = 8;

pub const ROWS: &[Row] = &[
    row("nvvm.read.ptx.sreg.laneid ptx.read.laneid", "", |call| Ok(Some(lane(call)))),
    row("nvvm.read.ptx.sreg.warpsize", "", |call| Ok(Some(call.cx().i32(WARP_SIZE).into()))),
    row("nvvm.read.ptx.sreg.* ptx.read.*", "", index),
    row("nvvm_reflect nvvm.reflect", "p", |call| Ok(Some(call.cx().i32(0).into()))),
    row("nvvm.barrier.cta.sync.aligned.all", "i", barrier),
    row("cuda.syncthreads syncthreads", "", barrier),
    row("nvvm.membar.cta threadfence_block", "", |call| fence(call, Scope::Workgroup)),
    row("nvvm.membar.gl threadfence", "", |call| fence(call, Scope::Device)),
    row("nvvm.membar.sys threadfence_system", "", |call| fence(call, Scope::CrossDevice)),
    row("nvvm.shfl.sync.*", "inii", ptx_shuffle),
    row("nvvm.shfl.*", "nii", ptx_shuffle),
    row("shfl shfl_up shfl_down shfl_xor", "ni", cuda_shuffle),
    row("shfl shfl_up shfl_down shfl_xor", "nii", cuda_shuffle),
    row("shfl_sync shfl_up_sync shfl_down_sync shfl_xor_sync", "ini", cuda_shuffle),
    row("shfl_sync shfl_up_sync shfl_down_sync shfl_xor_sync", "inii", cuda_shuffle),
    row("nvvm.vote.any any", "i", |call| vote(call, "sub_group_any")),
    row("nvvm.vote.all all", "i", |call| vote(call, "sub_group_all")),
    row("nvvm.vote.ballot ballot", "i", ballot),
    row("nvvm.vote.any.sync any_sync", "ii", |call| vote(call, "sub_group_any")),
    row("nvvm.vote.all.sync all_sync", "ii", |call| vote(call, "sub_group_all")),
    row("nvvm.vote.ballot.sync ballot_sync", "ii", ballot),
];

fn index(call: &mut CallSite) -> Result<Option<Value>> {
    const REGISTERS: [(&str, &str); 4] =
        [("tid", "get_local_id"), ("ntid", "get_local_size"), ("ctaid", "get_group_id"), ("nctaid", "get_num_groups")];
    let mut parts = call.name.rsplit('.');
    let axis = parts.next().and_then(|axis| ["x", "y", "z"].iter().position(|&known| known == axis));
    let register = parts.next().and_then(|register| REGISTERS.iter().find(|(known, _)| *known == register));
    let (Some(axis), Some((_, function))) = (axis, register) else { return Err(call.unknown()) };
    Ok(Some(call.overload(function, TypeId::I64, &[call.cx().i32(axis as u32).into()], |_| true)))
}

/// The scope and the semantics of an operation that orders both shared and global memory.
fn ordering(cx: &Context, scope: Scope) -> [Value; 2] {
    let memory = MemorySemantics::WORKGROUP_MEMORY | MemorySemantics::CROSS_WORKGROUP_MEMORY;
    [scope as u32, (memory | MemorySemantics::SEQUENTIALLY_CONSISTENT).bits()].map(|word| cx.i32(word).into())
}

fn barrier(call: &mut CallSite) -> Result<Option<Value>> {
    if call.arguments.iter().any(|&number| call.cx().as_int(number) != Some(0)) {
        bail!(Unsupported, "a barrier other than number 0 is not supported: @{}", call.symbol);
    }
    let [scope, semantics] = ordering(call.cx(), Scope::Workgroup);
    call.builder.spirv(spirv::Op::ControlBarrier, TypeId::VOID, &[scope, scope, semantics]);
    Ok(None)
}

fn fence(call: &mut CallSite, scope: Scope) -> Result<Option<Value>> {
    call.builder.spirv(spirv::Op::MemoryBarrier, TypeId::VOID, &ordering(call.builder.cx, scope));
    Ok(None)
}

fn lane(call: &mut CallSite) -> Value {
    *call.uses_warp = true;
    call.builtin("get_sub_group_local_id", TypeId::I32, &[])
}

#[derive(Clone, Copy, PartialEq)]
enum Direction {
    Index,
    Up,
    Down,
    Butterfly,
}

/// The arguments after the member mask, which is taken to be all active lanes.
fn unmasked(call: &CallSite) -> Vec<Value> {
    call.arguments[call.name.contains("sync").into()..].to_vec()
}

fn ptx_shuffle(call: &mut CallSite) -> Result<Option<Value>> {
    let direction = match call.name.rsplit('.').nth(1) {
        Some("idx") => Direction::Index,
        Some("up") => Direction::Up,
        Some("down") => Direction::Down,
        Some("bfly") => Direction::Butterfly,
        _ => return Err(call.unknown()),
    };
    let [value, offset, control] = unmasked(call)[..] else { return Err(call.unknown()) };
    Ok(Some(shuffle(call, direction, value, offset, control)))
}

fn cuda_shuffle(call: &mut CallSite) -> Result<Option<Value>> {
    let direction = match call.name.split('_').nth(1) {
        Some("up") => Direction::Up,
        Some("down") => Direction::Down,
        Some("xor") => Direction::Butterfly,
        _ => Direction::Index,
    };
    let (arguments, warp) = (unmasked(call), call.cx().i32(WARP_SIZE).into());
    let (offset, width) = (call.int32(arguments[1]), call.int32(arguments.get(2).copied().unwrap_or(warp)));
    let segment = fold(call.builder, Sub, warp, width);
    let control = fold(call.builder, Shl, segment, constant(call.builder.cx, SEGMENT_SHIFT));
    let limit = constant(call.cx(), if direction == Direction::Up { 0 } else { LANE_BITS });
    let control = fold(call.builder, Or, control, limit);
    Ok(Some(shuffle(call, direction, arguments[0], offset, control)))
}

/// PTX's `shfl`: a source lane outside the caller's segment gives the caller's own value.
fn shuffle(call: &mut CallSite, direction: Direction, value: Value, offset: Value, control: Value) -> Value {
    let (cx, lane) = (call.cx(), lane(call));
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
    call.overload("sub_group_shuffle", call.builder.type_of(value), &[value, source], |place| place == 1)
}

fn constant(cx: &Context, value: i64) -> Value {
    cx.signed_int(TypeId::I32, value).into()
}

/// Most of a shuffle's operands are constants, so most of its arithmetic is done here.
fn fold(builder: &mut Builder, op: BinaryOp, left: Value, right: Value) -> Value {
    let cx = builder.cx;
    match (op, cx.as_int(left), cx.as_int(right)) {
        (And, _, Some(0)) | (Or, Some(0), _) => right,
        _ => fold::fold(cx, Op::Binary(op), TypeId::I32, &[left, right])
            .map_or_else(|| builder.binary(op, left, right), Value::Const),
    }
}

/// Calls a sub-group function on the last argument, as a truth value.
fn on_predicate(call: &mut CallSite, name: &str, ty: TypeId) -> Value {
    *call.uses_warp = true;
    let predicate = call.arguments[call.arguments.len() - 1];
    let predicate = call.builder.resize_int(predicate, TypeId::I32, false);
    call.builtin(name, ty, &[predicate])
}

fn vote(call: &mut CallSite, name: &str) -> Result<Option<Value>> {
    let outcome = on_predicate(call, name, TypeId::I32);
    Ok(Some(call.builder.icmp(IntPredicate::Ne, outcome, call.cx().i32(0))))
}

fn ballot(call: &mut CallSite) -> Result<Option<Value>> {
    let words = on_predicate(call, "sub_group_ballot", call.cx().vector_type(TypeId::I32, 4));
    Ok(Some(call.builder.extract(words, 0)))
}
