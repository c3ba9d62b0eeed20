//! rustc leaves the panics of `core` undefined in a kernel's module. A call of one is a trap.

use crate::error::Result;
use crate::ir::*;
use crate::passes::rewrite_function;

pub fn lower(module: &mut Module) -> Result<()> {
    let (cx, mut panics) = (module.cx, SideTable::<FunctionId, bool>::default());
    for (id, _) in module.functions.iter().filter(|(_, function)| is_panic(cx, function)) {
        panics[id] = true;
    }
    if panics.is_empty() {
        return Ok(());
    }
    let is_call = |module: &Module, inst: &Inst| module.callee(inst).is_some_and(|callee| panics[callee]);
    for function in module.functions.ids() {
        let mut message = Vec::new();
        rewrite_function(module, function, is_call, |module, builder, id| {
            message.extend_from_slice(builder.body[id].arguments());
            builder.call_intrinsic(module, Intrinsic::Trap, TypeId::VOID, &[]);
            let ty = builder.body[id].ty;
            Ok(if ty == TypeId::VOID { Rewrite::Remove } else { Rewrite::Replace(cx.undef(ty).into()) })
        })?;
        if !message.is_empty() {
            module.with_body(function, |module, body| remove_message(module, body, message));
        }
    }
    let is_used = module.used_functions();
    module
        .functions
        .ids()
        .into_iter()
        .filter(|&id| panics[id] && !is_used[id])
        .for_each(|id| module.functions.remove(id));
    Ok(())
}

fn is_panic(cx: &Context, function: &Function) -> bool {
    let is_of_core = |path: String| path.trim_start_matches('<').starts_with("core::");
    function.is_declaration()
        && cx[function.attributes].function.has("noreturn")
        && rustc_demangle::try_demangle(cx.name_text(function.name)).is_ok_and(|path| is_of_core(format!("{path:#}")))
}

/// Removes the variables that nothing reads any longer. A message's hold the addresses of formatting functions, which
/// would draw in more of `core`.
fn remove_message(module: &Module, body: &mut Body, mut unused: Vec<Value>) {
    let (layout, mut is_read) = (module.layout(), SideTable::<InstId, bool>::default());
    let variable = |body: &Body, pointer: Value| {
        layout.split_address(body, pointer).0.as_inst().filter(|&id| matches!(body[id].op, Op::Alloca { .. }))
    };
    // The variable that an instruction only writes.
    let written = |body: &Body, inst: &Inst| {
        let place = match inst.op {
            Op::Store { atomic: None, .. } if !inst.flags.contains(Flags::VOLATILE) => 1,
            _ if module.called_intrinsic(inst).is_some_and(Intrinsic::is_lifetime_marker) => inst.operands.len() - 1,
            _ => return None,
        };
        variable(body, inst.operands[place])
    };
    // What is stored in a variable is read only if that variable is.
    let (mut holds, mut work) = (SideTable::<InstId, Vec<InstId>>::default(), Vec::new());
    for (id, inst) in body.iter().filter(|(_, inst)| !inst.op.is_debug()) {
        let variables = inst.operands.iter().filter_map(|&operand| variable(body, operand));
        match written(body, inst) {
            Some(holder) => holds[holder].extend(variables),
            None if variable(body, id.into()).is_some() => {}
            None => work.extend(variables),
        }
    }
    while let Some(id) = work.pop() {
        if !std::mem::replace(&mut is_read[id], true) {
            work.extend(&holds[id]);
        }
    }
    let mut is_dead = SideTable::<InstId, bool>::default();
    for (id, inst) in body.iter().filter(|(_, inst)| written(body, inst).is_some_and(|variable| !is_read[variable])) {
        is_dead[id] = true;
        unused.extend(&inst.operands);
    }
    body.retain(|id, _| !is_dead[id]);
    body.remove_unused(unused);
}
