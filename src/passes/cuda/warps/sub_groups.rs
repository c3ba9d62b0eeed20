//! Warps as sub-groups of 32. The instructions are the non-uniform ones, which only the active lanes execute.

use spirv::{MemorySemantics, Op as Opcode, Scope};

use super::{Primitive, WARP_SIZE, block_size};
use crate::ir::BinaryOp::{Add, And, Mul, Or, UDiv, URem};
use crate::ir::IntPredicate::{Eq, Ne, Ule};
use crate::ir::*;
use crate::passes::cuda::barriers::fence;

pub fn lower(module: &mut Module) {
    let is_primitive = |module: &Module, inst: &Inst| Primitive::of(module, inst).is_some();
    module.rewrite_calls(is_primitive, |module, builder, id, callee| {
        let (cx, arguments) = (module.cx, builder.body[id].arguments().to_vec());
        match (Primitive::declared_as(module, callee), &arguments[..]) {
            (Some(Primitive::Members), &[mask]) => Rewrite::Replace(ballot(builder, mask, cx.bool(true).into())),
            (Some(Primitive::Ballot), &[mask, predicate]) => Rewrite::Replace(ballot(builder, mask, predicate)),
            (Some(Primitive::Shuffle), &[_, word, lane]) => {
                let operands = [cx.i32(Scope::Subgroup as u32).into(), word, lane];
                Rewrite::Replace(builder.spirv(Opcode::GroupNonUniformShuffle, TypeId::I32, &operands))
            }
            // A sub-group's barrier would need all its lanes. A ballot brings together those that are active.
            _ => {
                fence(builder, Scope::Workgroup, MemorySemantics::RELEASE);
                ballot(builder, cx.i32(Primitive::CONVERGED).into(), cx.bool(true).into());
                fence(builder, Scope::Workgroup, MemorySemantics::ACQUIRE);
                Rewrite::Remove
            }
        }
    });
}

fn ballot(builder: &mut Builder, mask: Value, predicate: Value) -> Value {
    let cx = builder.cx;
    let operands = [cx.i32(Scope::Subgroup as u32).into(), predicate];
    let words = builder.spirv(Opcode::GroupNonUniformBallot, cx.vector_type(TypeId::I32, 4), &operands);
    let lanes = builder.extract(words, 0);
    match cx.as_int(mask).map(|mask| mask as u32) {
        Some(Primitive::CONVERGED | u32::MAX) => lanes,
        _ => builder.binary(And, lanes, mask),
    }
}

/// Whether this launch's sub-groups are warps: there are no more of them, and no row starts a new one too early.
pub fn are_warps(module: &mut Module, builder: &mut Builder) -> Value {
    let (cx, [width, height, depth]) = (module.cx, block_size(module, builder));
    let count = builder.call_named(module, "_Z18get_num_sub_groupsv", TypeId::I32, &[]);
    let rows = builder.binary(Mul, height, depth);
    let threads = builder.binary(Mul, width, rows);
    let [warps, in_row] = [threads, width].map(|threads| {
        let padded = builder.binary_imm(Add, threads, i64::from(WARP_SIZE) - 1);
        builder.binary_imm(UDiv, padded, WARP_SIZE.into())
    });
    let (rest, row_by_row) = (builder.binary_imm(URem, width, WARP_SIZE.into()), builder.binary(Mul, in_row, rows));
    let (rows_are_whole, is_one_row) = (builder.icmp(Eq, rest, cx.i32(0)), builder.icmp(Eq, rows, cx.i32(1)));
    let (cut_is_moot, spans_rows) =
        (builder.binary(Or, rows_are_whole, is_one_row), builder.icmp(Ne, count, row_by_row));
    let (is_cut_well, are_full) = (builder.binary(Or, cut_is_moot, spans_rows), builder.icmp(Ule, count, warps));
    builder.binary(And, is_cut_well, are_full)
}
