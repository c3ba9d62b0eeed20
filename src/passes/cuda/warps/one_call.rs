//! Makes one call of all that a body has of a function: each jumps there, and is resumed through a switch.
//!
//! The time that a driver takes to vectorise such code grows steeply with the number of barriers and of the variables
//! that last across them. So the values that last across a call share *slots*, which a linear scan hands out.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use crate::ir::*;

pub fn join_calls(module: &Module, body: &mut Body, callee: FunctionId) {
    let (cx, signature) = (module.cx, module.functions[callee].signature(module.cx));
    let is_call = |inst: &Inst| module.callee(inst) == Some(callee);
    module.promote_variables(body);
    body.remove_unreachable_blocks();
    let lasting = lasting_values(body, is_call);
    keep_in_slots(cx, body, &lasting);

    let call = body.blocks.push(Block { name: cx.name("meeting"), insts: Vec::new() });
    let builder = &mut Builder::new(cx, body, call);
    let params: Vec<Value> = signature.params.iter().map(|&ty| builder.phi(ty, &[])).collect();
    let site = builder.phi(TypeId::I32, &[]);
    let result = builder.call(module, callee, &params);
    let (mut rewriter, mut ways_back) = (Rewriter::new(cx, body), Vec::<Value>::new());
    while let Some(id) = rewriter.next(is_call) {
        let (builder, number) = (&mut rewriter.builder, cx.i32(ways_back.len() as u32 / 2).into());
        for (&phi, value) in params.iter().zip(builder.body[id].arguments().to_vec()).chain([(&site, number)]) {
            builder.add_incoming(phi, value, builder.block);
        }
        builder.branch(call);
        builder.block = builder.new_block("met");
        ways_back.extend([number, builder.block.into()]);
        rewriter.apply(id, Rewrite::Replace(result));
    }
    rewriter.finish();
    body.layout.push(call);
    // The first site is the default.
    let operands = Vec::from_iter([site].into_iter().chain(ways_back.into_iter().skip(1)));
    Builder::new(cx, body, call).emit(Op::Switch, TypeId::VOID, &operands);
    body.remove_unreachable_blocks();
    module.promote_variables(body);
}

/// A value, and the positions in the body between which it may be needed.
struct Lifetime {
    value: InstId,
    start: usize,
    end: usize,
}

/// Each operand that is an instruction, with its index and the instruction before which it is needed.
fn needs(body: &Body, user: InstId) -> impl Iterator<Item = (InstId, usize, InstId)> {
    let inst = &body[user];
    inst.operands.iter().enumerate().filter_map(move |(index, operand)| {
        let source = inst.operands.get(index + 1).and_then(|next| next.as_block()).filter(|_| inst.op == Op::Phi);
        Some((operand.as_inst()?, index, source.and_then(|source| body.terminator(source)).unwrap_or(user)))
    })
}

/// Those that may be needed on both sides of a call, in order. The body must be in reverse postorder.
fn lasting_values(body: &Body, is_call: impl Fn(&Inst) -> bool) -> Vec<Lifetime> {
    let order: Vec<InstId> = body.layout.iter().flat_map(|&block| body[block].insts.iter().copied()).collect();
    let [mut position, mut last_use] = [(); 2].map(|()| SideTable::<InstId, usize>::default());
    order.iter().enumerate().for_each(|(index, &id)| position[id] = index);
    for (value, _, at) in order.iter().flat_map(|&user| needs(body, user)) {
        last_use[value] = last_use[value].max(position[at]);
    }
    let mut loops = Vec::new();
    for &block in &body.layout {
        let end = body.terminator(block).map_or(0, |last| position[last]);
        let starts = body.successors(block).map(|next| position[body[next].insts[0]]);
        loops.extend(starts.filter(|&start| start <= end).map(|start| (start, end)));
    }
    loops.sort_unstable();

    let calls = Vec::from_iter((0..order.len()).filter(|&index| is_call(&body[order[index]])));
    let lifetime = |(start, &value): (usize, &InstId)| {
        // A loop that starts later, and uses it, needs it to its end.
        let mut end = last_use[value];
        for &(first, last) in &loops[loops.partition_point(|&(first, _)| first <= start)..] {
            if first > end {
                break;
            }
            end = end.max(last);
        }
        let next_call = *calls.get(calls.partition_point(|&call| call <= start))?;
        (next_call < end && !matches!(body[value].op, Op::Alloca { .. })).then_some(Lifetime { value, start, end })
    };
    order.iter().enumerate().filter_map(lifetime).collect()
}

/// Stores each of the values in a variable, and loads it wherever it is needed.
fn keep_in_slots(cx: &Context, body: &mut Body, lasting: &[Lifetime]) {
    let (entry, mut slot_of) = (body.entry(), SideTable::<InstId, Option<Value>>::default());
    let builder = &mut Builder::new(cx, body, entry);
    // For each type, its slots by the position after which they are free.
    let (mut slots, mut pools) = (Vec::new(), FxHashMap::<TypeId, BinaryHeap<Reverse<(usize, usize)>>>::default());
    for &Lifetime { value, start, end } in lasting {
        let ty = builder.body[value].ty;
        let pool = pools.entry(ty).or_default();
        let is_free = pool.peek().is_some_and(|&Reverse((taken_until, _))| taken_until < start);
        let index = is_free.then(|| pool.pop()).flatten().map_or(slots.len(), |Reverse((_, index))| index);
        if index == slots.len() {
            slots.push(builder.alloca(ty, 0));
        }
        pool.push(Reverse((end, index)));
        slot_of[value] = Some(slots[index]);
    }

    let mut reloads = SideTable::<InstId, Vec<(InstId, usize, InstId)>>::default();
    for (user, _) in builder.body.iter() {
        for (value, index, at) in needs(builder.body, user).filter(|&(value, ..)| slot_of[value].is_some()) {
            reloads[at].push((user, index, value));
        }
    }
    for block in builder.body.layout.clone() {
        builder.block = block;
        let mut unsaved = Vec::new();
        for id in std::mem::take(&mut builder.body[block].insts) {
            if builder.body[id].op != Op::Phi {
                unsaved.drain(..).for_each(|(value, slot): (InstId, Value)| _ = builder.store(value, slot, 0));
            }
            for &(user, index, value) in &reloads[id] {
                if let Some(slot) = slot_of[value] {
                    builder.body[user].operands[index] = builder.load(builder.body[value].ty, slot, 0);
                }
            }
            builder.body[block].insts.push(id);
            unsaved.extend(slot_of[id].map(|slot| (id, slot)));
        }
    }
}
