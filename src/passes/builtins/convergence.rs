//! Marks the functions that work-items may have to reach together, so that LLVM gives no call of one a new condition.

use rustc_hash::FxHashSet;

use crate::ir::{Attribute, AttributesId, CallGraph, Context, FunctionId, Inst, Module, Op, Special};

const CONVERGENT: &str = "convergent";

/// The functions among `imported` are those of other modules, which may hold a barrier for all that is known here.
pub fn mark(module: &mut Module, imported: &[FunctionId]) {
    let cx = module.cx;
    for &id in imported {
        add(cx, &mut module.functions[id].attributes);
    }
    for body in module.functions.iter_mut().filter_map(|(_, function)| function.body.as_mut()) {
        body.edit_special(Special::CALL, |inst| {
            if let Op::Call { attributes, .. } = &mut inst.op
                && inst.operands[0].as_const().is_none()
            {
                add(cx, attributes);
            }
        });
    }
    let is_marked = |attributes: AttributesId| cx[attributes].function.has(CONVERGENT);
    let is_convergent = |inst: &Inst| match inst.op {
        Op::Call { attributes, .. } => {
            is_marked(module.callee(inst).map_or(attributes, |id| module.functions[id].attributes))
        }
        _ => false,
    };
    let callers = module.map_bodies(|id, body| body.calls().any(|(_, inst)| is_convergent(inst)).then_some(id));
    let callers: FxHashSet<FunctionId> = callers.into_iter().flatten().collect();
    if callers.is_empty() {
        return;
    }
    let reaches = CallGraph::new(module).reaching(|id| callers.contains(&id));
    // Nothing calls a kernel.
    for (_, function) in module.functions.iter_mut().filter(|(id, function)| reaches[*id] && !function.is_kernel()) {
        add(cx, &mut function.attributes);
    }
}

fn add(cx: &Context, attributes: &mut AttributesId) {
    *attributes = cx.edit_attributes(*attributes, |list| list.function.add(Attribute::Flag(CONVERGENT)));
}
