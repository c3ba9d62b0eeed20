//! Rebuilds a kernel so that a work-item that has returned still attends its group's meetings.
//!
//! The callees that meet are inlined, and the code is cut at each meeting. A work-item that comes to a cut, or to a
//! return, notes which meeting it wants and where to resume, and goes to one loop that the whole group runs in step:
//!
//! ```text
//! round:   if it may run: resume, up to the next cut        (at first, from the start)
//! gather:  chosen = the greatest `wanted` of the group      (a vote, which is also a barrier)
//!          if chosen is FINISHED: return
//!          hold meeting `chosen`                            (who does not want it brings neutral operands)
//!          it may run if wanted == chosen; goto round
//! ```
//!
//! Meetings of sub-groups have the highest numbers, and each sub-group holds its own before it joins the vote.

use std::collections::BTreeSet;

use spirv::{Op as Opcode, Scope};

use super::Survey;
use super::meetings::{Kind, Meeting};
use super::variables::{Variable, restore_dominance};
use super::votes::Votes;
use crate::error::{Error, ErrorKind, Result};
use crate::ir::*;

/// What a work-item wants once it has returned.
const FINISHED: u32 = 0;
/// What it wants at any barrier of the work-group.
const BARRIER: u32 = 1;
/// Added to the number of a sub-group's meeting.
const OF_SUBGROUP: u32 = 1 << 30;

pub fn rebuild(module: &mut Module, kernels: &[FunctionId]) -> Result<()> {
    let survey = Survey::of(module);
    // A kernel may call another, and needs its code as it was.
    let mut bodies = Vec::new();
    for &id in kernels {
        let Some(mut body) = module.functions[id].body.clone() else { continue };
        let meets = |module: &Module, call: &Inst| survey.meets_at(module, call);
        let built = module.inline_calls(&mut body, meets).map_err(|callee| too_large(module, callee));
        built
            .and_then(|()| rebuild_body(module, id, &mut body))
            .map_err(|error| error.in_function(module.function_name(id)))?;
        bodies.push((id, body));
    }
    for (id, body) in bodies {
        module.functions[id].body = Some(body);
    }
    module.remove_uncalled(|id, _| survey.meets[id]);
    Ok(())
}

fn too_large(module: &Module, callee: FunctionId) -> Error {
    let message = format!(
        "a work-item may stop before a barrier in @{}, which is recursive or inlines to over {MAX_INLINED_INSTRUCTIONS} instructions",
        module.function_name(callee)
    );
    Error::new(ErrorKind::Unsupported, message)
}

/// A meeting that was cut out of the code.
struct Cut {
    meeting: Meeting,
    number: u32,
    inst: Inst,
    /// For each operand that is not the same constant or parameter for all.
    operands: Vec<Option<Variable>>,
    result: Option<Variable>,
    resume: BlockId,
}

/// The variables and the blocks of the loop that the code is put into.
struct Gathering {
    entry: BlockId,
    gather: BlockId,
    /// Jumps to the `place`.
    dispatch: BlockId,
    wanted: Variable,
    /// The index of the block to resume at: the start, then one for each cut, then those that close loops.
    place: Variable,
}

fn rebuild_body(module: &mut Module, kernel: FunctionId, body: &mut Body) -> Result<()> {
    let cx = module.cx;
    module.promote_variables(body);
    let (start, allocas) = (body.entry(), body.take_static_allocas(cx));
    let [entry, gather, dispatch] = ["prologue", "gather", "dispatch"]
        .map(|name| body.blocks.push(Block { name: cx.name(name), insts: Vec::new() }));
    body[entry].insts = allocas;
    let builder = &mut Builder::new(cx, body, entry);
    let [wanted, place] = ["wanted", "place"].map(|name| Variable::new(builder, name, TypeId::I32));
    // A driver that threads the jumps through it gets a loop with several entries, which it cannot vectorise.
    let place = place.opaque();
    let gathering = Gathering { entry, gather, dispatch, wanted, place };
    let cuts = gathering.cut(cx, body);
    body.layout.splice(0..0, [entry, gather, dispatch]);

    let builder = &mut Builder::new(cx, body, entry);
    let votes = Votes::new(module, builder, kernel, cuts.iter().map(|cut| (cut.meeting, &cut.inst.operands[..])));
    gathering.build_loop(builder, &cuts, &votes)?;
    builder.block = dispatch;
    let place = place.get(builder);
    switch(builder, place, start, &(1..).zip(cuts.iter().map(|cut| cut.resume)).collect::<Vec<_>>());
    body.remove_unreachable_blocks();
    gathering.close_entered_loops(cx, body, cuts.len() as u32 + 1);
    restore_dominance(cx, body);
    module.promote_variables(body);
    // The loops that these hints were for may be gone.
    body.for_each_special_mut(|inst| _ = inst.extras.as_mut().and_then(|extras| extras.metadata.take(cx, "llvm.loop")));
    Ok(())
}

impl Gathering {
    fn variable(&self, builder: &mut Builder, name: &str, ty: TypeId) -> Variable {
        Variable::new(&mut Builder::new(builder.cx, builder.body, self.entry), name, ty)
    }

    /// Sends each meeting and each return to the loop.
    fn cut(&self, cx: &Context, body: &mut Body) -> Vec<Cut> {
        let (mut rewriter, mut cuts) = (Rewriter::new(cx, body), Vec::new());
        while let Some(id) = rewriter.next(|inst| inst.op == Op::Return || Meeting::of(cx, inst).is_some()) {
            let builder = &mut rewriter.builder;
            let inst = builder.body[id].clone();
            let outcome = match Meeting::of(cx, &inst) {
                // Here a copy is awaited as soon as it starts, and a split barrier is whole at its second half.
                Some(Meeting { kind: Kind::WaitForCopies | Kind::Arrival, .. }) => Rewrite::Remove,
                Some(meeting) => {
                    let cut = self.cut_meeting(builder, meeting, inst, cuts.len() as u32 + 1);
                    let outcome = cut.result.map_or(Rewrite::Remove, |result| Rewrite::Replace(result.get(builder)));
                    cuts.push(cut);
                    outcome
                }
                None => {
                    self.wanted.set(builder, cx.i32(FINISHED));
                    builder.branch(self.gather);
                    Rewrite::Remove
                }
            };
            rewriter.apply(id, outcome);
        }
        rewriter.finish();
        cuts
    }

    fn cut_meeting(&self, builder: &mut Builder, meeting: Meeting, inst: Inst, index: u32) -> Cut {
        let number = match meeting {
            Meeting { scope: Scope::Subgroup, .. } => OF_SUBGROUP + index,
            Meeting { kind: Kind::Barrier, .. } => BARRIER,
            _ => BARRIER + index,
        };
        let mut keep = |&operand: &Value| {
            operand.as_inst().filter(|_| number != BARRIER)?;
            let variable = self.variable(builder, "operand", builder.type_of(operand));
            variable.set(builder, operand);
            Some(variable)
        };
        let operands = inst.operands.iter().map(&mut keep).collect();
        let result = (inst.ty != TypeId::VOID).then(|| self.variable(builder, "outcome", inst.ty));
        self.wanted.set(builder, builder.cx.i32(number));
        self.place.set(builder, builder.cx.i32(index));
        builder.branch(self.gather);
        builder.block = builder.new_block("resume");
        Cut { meeting, number, inst, operands, result, resume: builder.block }
    }

    fn build_loop(&self, builder: &mut Builder, cuts: &[Cut], votes: &Votes) -> Result<()> {
        let cx = builder.cx;
        let [round, held] = ["round", "held"].map(|name| builder.new_block(name));
        let chosen = self.variable(builder, "chosen", TypeId::I32);
        builder.block = self.gather;
        let wanted = self.wanted.get(builder);
        for scope in [Scope::Subgroup, Scope::Workgroup] {
            let own = || cuts.iter().filter(|cut| cut.meeting.scope == scope);
            if own().next().is_none() {
                continue;
            }
            let winner = votes.greatest(builder, scope, wanted);
            chosen.set(builder, winner);
            let (vote, otherwise) = (builder.block, builder.new_block("none"));
            let mut cases = Vec::from_iter(own().any(|cut| cut.number == BARRIER).then_some((BARRIER, held)));
            for cut in own().filter(|cut| cut.number != BARRIER) {
                builder.block = builder.new_block("meeting");
                cases.push((cut.number, builder.block));
                let takes_part = builder.icmp(IntPredicate::Eq, wanted, cx.i32(cut.number));
                self.hold(builder, cut, takes_part, votes)?;
                builder.branch(held);
            }
            builder.block = vote;
            switch(builder, winner, otherwise, &cases);
            builder.block = otherwise;
        }
        builder.ret(None);

        builder.block = self.entry;
        builder.branch(round);
        builder.block = held;
        builder.branch(round);
        builder.block = round;
        // Both are zero at first, and never again.
        let (wanted, chosen) = (self.wanted.get(builder), chosen.get(builder));
        let may_run = builder.icmp(IntPredicate::Eq, wanted, chosen);
        builder.cond_branch(may_run, self.dispatch, self.gather);
        Ok(())
    }

    /// Resuming inside a loop gives it a second entry, which drivers cannot vectorise. So its way back goes through
    /// the dispatch too, to places that are numbered from `first_place`.
    fn close_entered_loops(&self, cx: &Context, body: &mut Body, first_place: u32) {
        let (dominators, mut is_passed) =
            (Dominators::new(body, &body.predecessors()), SideTable::<BlockId, bool>::default());
        let mut ways_back = Vec::new();
        for &from in &body.layout {
            is_passed[from] = true;
            let targets: BTreeSet<BlockId> = body.successors(from).collect();
            ways_back.extend(
                targets.into_iter().filter(|&to| is_passed[to] && !dominators.dominates(to, from)).map(|to| (from, to)),
            );
        }
        let Some(dispatch) = body.terminator(self.dispatch) else { return };
        for (place, (from, to)) in (first_place..).zip(ways_back) {
            let [leave, resume] = ["again", "resume"].map(|name| body.append_block(cx.name(name)));
            let builder = &mut Builder::new(cx, body, leave);
            self.place.set(builder, cx.i32(place));
            builder.branch(self.dispatch);
            builder.block = resume;
            builder.branch(to);
            body[dispatch].operands.extend([cx.i32(place).into(), resume.into()]);
            if let Some(last) = body.terminator(from) {
                body[last]
                    .operands
                    .iter_mut()
                    .filter(|target| **target == to.into())
                    .for_each(|target| *target = leave.into());
            }
            for phi in body.phis(to).collect::<Vec<_>>() {
                let (back, others): (Vec<_>, Vec<_>) = body[phi].incoming().partition(|&(_, source)| source == from);
                let pairs = others.into_iter().chain(back.first().map(|&(value, _)| (value, resume)));
                body[phi].operands = pairs.flat_map(|(value, source)| [value, source.into()]).collect();
            }
        }
        body.remove_unreachable_blocks();
    }

    /// Executes a meeting for the whole group.
    fn hold(&self, builder: &mut Builder, cut: &Cut, takes_part: Value, votes: &Votes) -> Result<()> {
        let (cx, Meeting { kind, scope }, mut inst) = (builder.cx, cut.meeting, cut.inst.clone());
        let last = inst.operands.len() - 1;
        for (index, (operand, variable)) in inst.operands.iter_mut().zip(&cut.operands).enumerate() {
            let (own, ty) = (variable.map_or(*operand, |variable| variable.get(builder)), builder.type_of(*operand));
            *operand = match kind {
                Kind::Reduction(identity) if index == last => builder.select(takes_part, own, identity.of_type(cx, ty)),
                Kind::Broadcast if index == 1 => own,
                Kind::AsyncCopy if ty == inst.ty => cx.zero(ty).into(),
                _ if variable.is_none() => own,
                _ => {
                    let offer = builder.select(takes_part, own, cx.zero(ty));
                    votes.share(builder, scope, offer).ok_or_else(|| {
                        Error::new(
                            ErrorKind::Unsupported,
                            "a work-item may stop before its group reserves or commits packets of a pipe",
                        )
                    })?
                }
            };
        }
        let (execution, ty) = (inst.operands[0], inst.ty);
        let mut outcome = builder.insert(inst);
        if kind == Kind::AsyncCopy {
            let event = self.variable(builder, "event", ty);
            event.set(builder, outcome);
            let list = builder.cast(CastOp::AddrSpaceCast, event.address, cx.pointer_to(ty, AddressSpace::GENERIC));
            builder.spirv_on(Opcode::GroupWaitEvents, TypeId::VOID, ty, &[execution, cx.i32(1).into(), list]);
            outcome = cx.zero(ty).into();
        }
        if let Some(result) = cut.result {
            result.set(builder, outcome);
        }
        Ok(())
    }
}

fn switch(builder: &mut Builder, selector: Value, default: BlockId, cases: &[(u32, BlockId)]) {
    let cases = cases.iter().flat_map(|&(number, block)| [builder.cx.i32(number).into(), block.into()]);
    let operands: Vec<Value> = [selector, default.into()].into_iter().chain(cases).collect();
    builder.emit(Op::Switch, TypeId::VOID, &operands);
}
