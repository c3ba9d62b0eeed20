//! Gives control flow SPIR-V's form: each block after its dominators, and a phi's predecessors named once.

use rustc_hash::FxHashSet;

use super::target::Target;
use crate::error::Result;
use crate::ir::*;

/// Whether each block but the entry follows one of its predecessors: a cheap proof that the order is valid.
pub fn is_ordered(body: &Body) -> bool {
    let mut entered = vec![false; body.blocks.len()];
    entered[body.entry().index()] = true;
    body.layout.iter().all(|&block| {
        let was_entered = entered[block.index()];
        body.successors(block).for_each(|successor| entered[successor.index()] = true);
        was_entered
    })
}

pub fn may_repeat_edge(terminator: &Inst) -> bool {
    terminator.op == Op::Switch || terminator.operands[1] == terminator.operands[2]
}

pub fn lower<'cx>(module: &mut Module<'cx>, _: &Target<'cx>, function: FunctionId) -> Result<()> {
    module.with_body(function, |_, body| {
        order(body);
        for block in std::mem::take(&mut body.layout) {
            body.layout.push(block);
            merge_repeated_edges(body, block);
        }
    });
    Ok(())
}

/// Keeps the order of the blocks if it is valid, and otherwise sorts the reachable ones and removes the others.
pub fn order(body: &mut Body) {
    if is_ordered(body) {
        return;
    }
    let dominators = Dominators::new(body, &body.predecessors());
    // What followed the call of a terminator has been left in a block of its own.
    let was_cut = body.special().any(|(_, inst)| matches!(inst.op, Op::Spirv { op, .. } if op.ends_block()));
    if was_cut || !follows_definitions(body, &dominators) {
        body.layout = dominator_preorder(body, &dominators);
        body.for_each_mut(|_, inst| forget_unreachable(inst, &dominators));
    }
}

/// The reachable blocks, each followed by those that it dominates, which keep their order.
fn dominator_preorder(body: &Body, dominators: &Dominators) -> Vec<BlockId> {
    let children = dominators.children(body);
    let (mut order, mut work) = (Vec::new(), vec![body.entry()]);
    while let Some(block) = work.pop() {
        order.push(block);
        work.extend(children[block].iter().rev());
    }
    order
}

/// Whether each block follows its dominators, and each use outside a phi its definition, even in unreachable code.
fn follows_definitions(body: &Body, dominators: &Dominators) -> bool {
    let (mut placed, mut defined) = (SideTable::<BlockId, bool>::default(), SideTable::<InstId, bool>::default());
    let blocks_follow = body.layout.iter().all(|&block| {
        placed[block] = true;
        dominators.immediate(block).is_none_or(|dominator| placed[dominator])
    });
    blocks_follow
        && body.iter().all(|(id, inst)| {
            let mut used = inst.operands.iter().filter_map(|operand| operand.as_inst());
            let follows = inst.op == Op::Phi || inst.op.is_debug() || used.all(|used| defined[used]);
            defined[id] = true;
            follows
        })
}

fn forget_unreachable(inst: &mut Inst, dominators: &Dominators) {
    let reachable = |block| dominators.is_reachable(block);
    if inst.op == Op::Phi {
        map_predecessors(inst, |block| reachable(block).then_some(block));
    }
    if let Some(extras) = &mut inst.extras {
        extras
            .loop_hint
            .take_if(|hint| hint.structure.is_some_and(|(exit, next)| !reachable(exit) || !reachable(next)));
    }
}

/// Renames the predecessors of a phi, and drops the pairs for which `map` gives none.
fn map_predecessors(phi: &mut Inst, mut map: impl FnMut(BlockId) -> Option<BlockId>) {
    let pairs = phi.incoming().filter_map(|(value, block)| Some([value, map(block)?.into()]));
    phi.operands = pairs.flatten().collect();
}

/// Leaves one edge from `block` to each successor that has phis. A new block gathers those of a switch.
fn merge_repeated_edges(body: &mut Body, block: BlockId) {
    let Some(terminator) = body.terminator(block) else { return };
    match (body[terminator].op, &body[terminator].operands[..]) {
        (Op::CondBranch, &[_, Value::Block(successor), other]) if other == successor.into() => {
            body[terminator].op = Op::Branch;
            body[terminator].operands = Operands::from_slice(&[other]);
            name_once(body, successor, block, block);
        }
        (Op::Switch, _) => {
            let (mut seen, mut repeated) = (FxHashSet::default(), FxHashSet::default());
            let successors = body.successors(block).filter(|&successor| body.phis(successor).next().is_some());
            let shared: Vec<BlockId> = successors.filter(|&next| !seen.insert(next) && repeated.insert(next)).collect();
            for successor in shared {
                let gather = body.append_block(None);
                body.append(gather, Inst::new(Op::Branch, TypeId::VOID, &[successor.into()]));
                let edges = body[terminator].operands.iter_mut().filter(|operand| **operand == successor.into());
                edges.for_each(|operand| *operand = gather.into());
                name_once(body, successor, block, gather);
            }
        }
        _ => {}
    }
}

/// In the phis of `block`, replaces all pairs of the predecessor `old` with one of `new`.
fn name_once(body: &mut Body, block: BlockId, old: BlockId, new: BlockId) {
    for phi in body.phis(block).collect::<Vec<_>>() {
        let mut unnamed = Some(new);
        map_predecessors(
            &mut body[phi],
            |predecessor| if predecessor == old { unnamed.take() } else { Some(predecessor) },
        );
    }
}
