//! Removing the detours that the way through SPIR-V's instructions leaves, before they are written out.

use super::builtins::is_provided;
use crate::ir::*;
use crate::mapping::builtins::Variable;
use crate::mapping::mangling::base_name;

pub fn run(module: &mut Module) {
    let cx = module.cx;
    let [mut takes_any_pointer, mut reads_index] = [(); 2].map(|()| SideTable::<FunctionId, bool>::default());
    for (id, _) in module.functions.iter().filter(|&(id, _)| is_provided(module, id)) {
        let name = base_name(module.function_name(id));
        takes_any_pointer[id] = module.functions[id].intrinsic != Some(Intrinsic::Memcpy);
        reads_index[id] = Variable::ALL.iter().any(|variable| variable.function == name);
    }
    for id in module.functions.ids() {
        module.with_body(id, |module, body| {
            let calls = |inst: &Inst, callees: &SideTable<_, bool>| module.callee(inst).is_some_and(|id| callees[id]);
            let mut rewriter = Rewriter::new(cx, body);
            let wanted =
                |inst: &Inst| matches!(inst.op, Op::ExtractElement | Op::Select) || calls(inst, &takes_any_pointer);
            while let Some(id) = rewriter.next(wanted) {
                let body = &mut *rewriter.builder.body;
                if let Op::Call { .. } = body[id].op {
                    uncast_arguments(cx, body, id);
                }
                let outcome = known_result(cx, body, &body[id]).map_or(Rewrite::Keep, Rewrite::Replace);
                rewriter.apply(id, outcome);
            }
            rewriter.finish();
            body.remove_unused(body.iter().map(|(id, _)| id.into()).collect::<Vec<_>>());
            let uses = body.use_counts();
            body.retain(|id, inst| uses[id] > 0 || !calls(inst, &reads_index));
        });
    }
}

/// Passes pointers to a built-in as they were before any cast. C casts to the generic space by itself where the
/// device has one, and `printf` needs its strings as literals.
fn uncast_arguments(cx: &Context, body: &mut Body, call: InstId) {
    for place in 1..body[call].operands.len() {
        let argument = body[call].operands[place];
        let source = body.strip_pointer_casts(cx, argument);
        let [own, original] = [argument, source].map(|value| cx.address_space(body.type_of(cx, value)));
        if original.is_some() && (own == original || own == Some(AddressSpace::GENERIC)) {
            body[call].operands[place] = source;
        }
    }
}

/// SPIR-V reads all three dimensions of an index as a vector, and then picks one.
fn known_result(cx: &Context, body: &Body, inst: &Inst) -> Option<Value> {
    let known = match (inst.op, &inst.operands[..]) {
        (Op::Select, &[condition, yes, no]) => Some(if cx.as_int(condition)? == 0 { no } else { yes }),
        (Op::ExtractElement, &[vector, lane]) => {
            let lane = cx.as_int(lane)?;
            let insertion = |vector| body.definition(vector).filter(|inst| inst.op == Op::InsertElement);
            let chain = std::iter::successors(insertion(vector), |inst| insertion(inst.operands[0]));
            let mut recent = chain.take(cx.lanes(body.type_of(cx, vector))? as usize);
            let last = recent.find(|inst| cx.as_int(inst.operands[2]).is_none_or(|index| index == lane))?;
            cx.as_int(last.operands[2]).map(|_| last.operands[1])
        }
        _ => None,
    };
    known.filter(|&value| body.type_of(cx, value) == inst.ty)
}
