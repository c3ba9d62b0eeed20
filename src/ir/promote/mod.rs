//! Promotes local variables that are only loaded and stored whole to values.

mod placement;
mod renaming;

use crate::ir::*;

/// For each `alloca` that is promoted, the type that it holds.
type Variables = SideTable<InstId, Option<TypeId>>;

impl Module<'_> {
    /// What the pass `mem2reg` does to each body.
    pub fn promote_variables(&self, body: &mut Body) {
        remove_unused_casts(body);
        // Promoting a variable that holds the address of another may free that one too.
        while let Some(variables) = promotable(self, body) {
            let predecessors = body.predecessors();
            let dominators = Dominators::new(body, &predecessors);
            let (phis, doubtful) = placement::place_phis(body, &variables, &predecessors, &dominators);
            renaming::rename(self.cx, body, &variables, &phis, &dominators);
            placement::remove_unused_phis(body, &doubtful);
        }
    }
}

/// Typed-pointer input casts a variable for its lifetime markers, and LLVM's upgrade leaves the cast behind.
fn remove_unused_casts(body: &mut Body) {
    let is_variable = |value| body.definition(value).is_some_and(|inst| matches!(inst.op, Op::Alloca { .. }));
    let casts = body.iter().filter(|(_, inst)| inst.op == Op::Cast(CastOp::Bitcast) && is_variable(inst.operands[0]));
    let casts: Vec<Value> = casts.map(|(id, _)| id.into()).collect();
    body.remove_unused(casts);
}

/// `None` if there are none.
fn promotable(module: &Module, body: &Body) -> Option<Variables> {
    let (cx, mut variables) = (module.cx, Variables::default());
    let entry = &body[body.entry()].insts;
    for &id in entry {
        if let Op::Alloca { allocated, .. } = body[id].op
            && body[id].operands.iter().all(|&count| cx.as_int(count) == Some(1))
        {
            variables[id] = Some(allocated);
        }
    }
    for (_, inst) in body.iter().filter(|(_, inst)| !inst.op.is_debug()) {
        for (position, variable) in
            inst.operands.iter().enumerate().filter_map(|(at, used)| Some((at, used.as_inst()?)))
        {
            let Some(ty) = variables[variable] else { continue };
            let is_plain = match inst.op {
                Op::Load { atomic: None, .. } => cx.same_shape(inst.ty, ty),
                Op::Store { atomic: None, .. } => {
                    position == 1 && cx.same_shape(body.type_of(cx, inst.operands[0]), ty)
                }
                _ => module.called_intrinsic(inst).is_some_and(Intrinsic::is_lifetime_marker),
            };
            if !is_plain || inst.flags.contains(Flags::VOLATILE) {
                variables[variable] = None;
            }
        }
    }
    entry.iter().any(|&id| variables[id].is_some()).then_some(variables)
}

/// The promoted variable that an instruction loads, stores, marks or describes.
fn accessed(variables: &Variables, inst: &Inst) -> Option<InstId> {
    inst.operands.last()?.as_inst().filter(|&id| variables[id].is_some())
}
