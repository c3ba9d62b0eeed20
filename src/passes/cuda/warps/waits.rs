//! Threads that wait in a loop for another thread of their block, as the tiles of several warps do.
//!
//! A device may run one sub-group up to its next barrier before it starts another, and then such a loop never ends.
//! So each turn of it becomes a meeting of the thread with itself, at which the `portable` form lets the others run.

use super::{Primitive, WARP_SIZE, rank};
use crate::ir::*;

/// How many blocks such a loop is looked for in.
const MAX_BLOCKS: usize = 8;

/// Says of each function whether it has such a loop.
pub fn give_way(module: &mut Module) -> SideTable<FunctionId, bool> {
    let (cx, mut waits) = (module.cx, SideTable::<FunctionId, bool>::default());
    for function in module.functions.ids() {
        module.with_body(function, |module, body| {
            let polls = |block: BlockId| body[block].insts.iter().any(|&id| is_poll(cx, body, &body[id]));
            let loops = Vec::from_iter(body.layout.iter().copied().filter(|&block| polls(block) && idles(body, block)));
            for block in loops {
                waits[function] = true;
                let rest = std::mem::take(&mut body[block].insts);
                let builder = &mut Builder::new(cx, body, block);
                let rank = rank(module, builder);
                let lane = builder.binary_imm(BinaryOp::And, rank, i64::from(WARP_SIZE) - 1);
                let alone = builder.binary(BinaryOp::Shl, cx.i32(1), lane);
                builder.call_named(module, Primitive::Synchronise.symbol(), TypeId::VOID, &[alone]);
                body[block].insts.extend(rest);
            }
        });
    }
    waits
}

/// Whether it loads what another thread of the block may change at any time.
fn is_poll(cx: &Context, body: &Body, inst: &Inst) -> bool {
    let Op::Load { atomic, .. } = inst.op else { return false };
    match cx.address_space(body.type_of(cx, inst.operands[0])) {
        Some(AddressSpace::LOCAL) => atomic.is_some() || inst.flags.contains(Flags::VOLATILE),
        _ => atomic.is_some_and(|atomic| cx.name_text(atomic.scope) == "block"),
    }
}

/// Whether a thread can come back to a block without having changed anything, not even a counter.
fn idles(body: &Body, start: BlockId) -> bool {
    let is_idle = |op: Op| {
        (op.is_pure() && op != Op::Phi)
            || op.is_terminator()
            || op.is_debug()
            || matches!(op, Op::Load { .. } | Op::Fence(_))
            || op == Op::spirv(spirv::Op::MemoryBarrier)
    };
    let mut reached = vec![start];
    for next in 0..MAX_BLOCKS {
        let Some(&block) = reached.get(next) else { break };
        if body[block].insts.iter().all(|&id| is_idle(body[id].op)) {
            if body.successors(block).any(|successor| successor == start) {
                return true;
            }
            reached.extend(body.successors(block));
        }
    }
    false
}
