//! What OpenCL devices cannot run. Calls of unknown functions are refused where calls are translated.

use super::nvptx;
use crate::error::{Error, ErrorKind, Result, bail};
use crate::ir::*;
use crate::passes::rewrite_module;

/// Removes what would be refused and yet means nothing.
pub fn drop_harmless(module: &mut Module) -> Result<()> {
    drop_unused_environment(module);
    drop_placeholders(module)
}

/// `this_grid()` reads what a cooperative launch leaves in `%envreg`, even if it is only asked for a rank.
fn drop_unused_environment(module: &mut Module) {
    for function in module.functions.ids() {
        module.with_body(function, |module, body| {
            let is_read = |inst: &Inst| {
                module
                    .callee(inst)
                    .is_some_and(|id| module.function_name(id).starts_with("llvm.nvvm.read.ptx.sreg.envreg"))
            };
            if body.calls().any(|(_, call)| is_read(call)) {
                let uses = body.use_counts();
                body.retain(|id, inst| uses[id] > 0 || !is_read(inst));
            }
        });
    }
}

/// `threadIdx` and its like as `this`.
fn drop_placeholders(module: &mut Module) -> Result<()> {
    let cx = module.cx;
    let is_placeholder =
        |module: &Module, value: &Value| match value.as_const().map(|id| &cx[cx.strip_pointer_casts(id)]) {
            Some(&Constant::Global(id)) => module.globals[id].linkage == Linkage::ExternalWeak,
            _ => false,
        };
    let wanted = |module: &Module, inst: &Inst| {
        matches!(inst.op, Op::Call { .. }) && inst.arguments().first().is_some_and(|this| is_placeholder(module, this))
    };
    rewrite_module(module, wanted, |_, builder, id| {
        let null = cx.zero(builder.type_of(builder.body[id].operands[1]));
        builder.body[id].operands[1] = null.into();
        Ok(Rewrite::Keep)
    })
}

pub fn check(module: &Module) -> Result<CallGraph> {
    let mut checked = SideTable::default();
    for (id, function) in module.functions.iter() {
        let Some(body) = &function.body else { continue };
        // An indirect call says more than the address that was taken for it, so it is looked for first.
        for (at, inst) in body.iter() {
            check_operation(module, inst).map_err(|error| error.at(module, id, body, at))?;
        }
    }
    for (id, function) in module.functions.iter() {
        let Some(body) = &function.body else { continue };
        for (at, inst) in body.iter().filter(|(_, inst)| !inst.op.is_debug()) {
            let operands = if let Op::Call { .. } = inst.op { inst.arguments() } else { &inst.operands };
            for constant in operands.iter().filter_map(|operand| operand.as_const()) {
                check_constant(module, constant, &mut checked).map_err(|error| error.at(module, id, body, at))?;
            }
        }
    }
    let calls = CallGraph::new(module);
    if let Some(recursive) = calls.recursive {
        let error = Error::new(ErrorKind::Unsupported, "recursion is not supported");
        return Err(error.in_function(module.function_name(recursive)));
    }
    Ok(calls)
}

fn check_operation(module: &Module, inst: &Inst) -> Result<()> {
    let cx = module.cx;
    match inst.op {
        Op::Alloca { .. } if inst.operands.iter().any(|&count| cx.as_int(count).is_none()) => {
            bail!(Unsupported, "a variable-sized alloca is not supported")
        }
        Op::Call { signature, .. } => match module.callee(inst) {
            None => bail!(Unsupported, "an indirect call is not supported"),
            Some(callee) if module.functions[callee].is_kernel() => {
                bail!(Unsupported, "a launch from the device is not supported: @{}", module.function_name(callee))
            }
            Some(callee) if !cx.same_shape(module.functions[callee].ty, signature) => {
                bail!(Unsupported, "@{} is called with another signature than its own", module.function_name(callee))
            }
            Some(callee) => super::calls::check_not_refused(module, callee),
        },
        _ => Ok(()),
    }
}

fn check_constant(module: &Module, root: ConstId, checked: &mut SideTable<ConstId, bool>) -> Result<()> {
    if checked[root] {
        return Ok(());
    }
    let mut work = vec![root];
    while let Some(id) = work.pop() {
        match module.cx[id] {
            _ if std::mem::replace(&mut checked[id], true) => {}
            Constant::Function(function) => {
                let name = module.function_name(function);
                bail!(Unsupported, "the address of @{name} is taken, and nothing in the module calls through a pointer")
            }
            Constant::Global(global) => match module.globals[global].initializer {
                None if module.globals[global].space != nvptx::SHARED => {
                    bail!(Unsupported, "the variable @{} is not defined", module.global_name(global))
                }
                initializer => work.extend(initializer),
            },
            ref other => work.extend(other.parts()),
        }
    }
    Ok(())
}
