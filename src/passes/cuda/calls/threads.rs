//! Special registers, barriers and fences.

use spirv::{GroupOperation, MemorySemantics, Scope};

use super::{CallSite, Row, row};
use crate::error::Result;
use crate::ir::BinaryOp::{Add, And, LShr, Or, Shl};
use crate::ir::*;
use crate::passes::cuda::barriers::{self, block_barrier};
use crate::passes::cuda::warps::{MAX_THREADS, WARP_SIZE};

pub const ROWS: &[Row] = &[
    row("nvvm.read.ptx.sreg.* ptx.read.*", "", read_register),
    row("nvvm_reflect nvvm.reflect", "p", |call| Ok(Some(call.cx().i32(0).into()))),
    row("nvvm.barrier.cta.sync.aligned.all nvvm.barrier.cta.sync.all", "i", barrier),
    row("cuda.syncthreads syncthreads", "", barrier),
    row("nvvm.barrier.cta.red.*", "ii", reducing_barrier),
    row("syncthreads_count syncthreads_and syncthreads_or", "i", reducing_barrier),
    row("nvvm.membar.cta threadfence_block", "", |call| fence(call, Scope::Workgroup)),
    row("nvvm.membar.gl threadfence", "", |call| fence(call, Scope::Device)),
    row("nvvm.membar.sys threadfence_system", "", |call| fence(call, Scope::CrossDevice)),
];

fn read_register(call: &mut CallSite) -> Result<Option<Value>> {
    let name = call.name.trim_start_matches("nvvm.read.ptx.sreg.").trim_start_matches("ptx.read.");
    special_register(call, name).map(Some).ok_or_else(|| call.unknown())
}

/// The 32 bits of a register, by its name without `%`.
pub fn special_register(call: &mut CallSite, name: &str) -> Option<Value> {
    let number = |value| Some(call.cx().i32(value).into());
    match name {
        "warpsize" | "WARP_SZ" => number(WARP_SIZE),
        "nwarpid" => number(MAX_THREADS / WARP_SIZE),
        // The device counts as one multiprocessor.
        "smid" => number(0),
        "nsmid" => number(1),
        "laneid" => Some(lane(call)),
        "warpid" => {
            let rank = rank(call);
            Some(call.builder.binary_imm(LShr, rank, WARP_SIZE.ilog2().into()))
        }
        _ => match name.strip_prefix("lanemask") {
            Some(relation) => lane_mask(call, relation.get(1..)?),
            None => index(call, name),
        },
    }
}

fn index(call: &mut CallSite, name: &str) -> Option<Value> {
    let (register, axis) = name.split_once('.')?;
    let axis = ["x", "y", "z"].iter().position(|&known| known == axis)?;
    let function = match register {
        "tid" => "get_local_id",
        "ntid" => "get_local_size",
        "ctaid" => "get_group_id",
        "nctaid" => "get_num_groups",
        _ => return None,
    };
    let index = call.overload(function, TypeId::I64, &[call.cx().i32(axis as u32).into()], |_| true);
    Some(call.int32(index))
}

/// The thread's place in its block, in the order x, y, z.
fn rank(call: &mut CallSite) -> Value {
    let rank = call.builtin("get_local_linear_id", TypeId::I64, &[]);
    call.int32(rank)
}

pub fn lane(call: &mut CallSite) -> Value {
    let rank = rank(call);
    call.builder.binary_imm(And, rank, i64::from(WARP_SIZE) - 1)
}

/// The lanes whose number has this relation to the thread's own.
fn lane_mask(call: &mut CallSite, relation: &str) -> Option<Value> {
    let lane = lane(call);
    let builder = &mut *call.builder;
    let own = builder.binary(Shl, builder.cx.i32(1), lane);
    if relation == "eq" {
        return Some(own);
    }
    let lower = builder.binary_imm(Add, own, -1);
    let lower = if matches!(relation, "le" | "gt") { builder.binary(Or, lower, own) } else { lower };
    match relation {
        "lt" | "le" => Some(lower),
        "gt" | "ge" => Some(builder.not(lower)),
        _ => None,
    }
}

/// Its number does not matter: threads that each wait for the whole block at different numbers would never go on.
fn barrier(call: &mut CallSite) -> Result<Option<Value>> {
    block_barrier(call.builder);
    Ok(None)
}

/// A barrier that also counts the threads whose last argument is true, or says whether that is all or any of them.
fn reducing_barrier(call: &mut CallSite) -> Result<Option<Value>> {
    let Some(&predicate) = call.arguments.last() else { return Err(call.unknown()) };
    let is = |word| call.name.split(['.', '_']).any(|part| part == word);
    let (cx, is_and, is_or, builder) = (call.cx(), is("and"), is("or"), &mut *call.builder);
    // Counting the objections leaves out the threads that have returned.
    let test = if is_and { IntPredicate::Eq } else { IntPredicate::Ne };
    let counts = builder.icmp(test, predicate, cx.zero(builder.type_of(predicate)));
    let one = builder.resize_int(counts, TypeId::I32, false);
    block_barrier(builder);
    let operands = [cx.i32(Scope::Workgroup as u32).into(), Value::Literal(GroupOperation::Reduce as u32), one];
    let count = builder.spirv(spirv::Op::GroupIAdd, TypeId::I32, &operands);
    Ok(Some(if is_and || is_or { builder.icmp(test, count, cx.i32(0)) } else { count }))
}

pub fn fence(call: &mut CallSite, scope: Scope) -> Result<Option<Value>> {
    barriers::fence(call.builder, scope, MemorySemantics::SEQUENTIALLY_CONSISTENT);
    Ok(None)
}
