//! Constants in address space 0, where SPIR-V has no global variables.
//!
//! A function that only reads one has a copy of its own. Those whose addresses may be compared or outlive a call share a pool,
//! which the outermost function copies and passes down.

mod escapes;
mod pool;

use super::target::Target;
use crate::error::Result;
use crate::grammar::Extension;
use crate::ir::*;
use escapes::Escapes;

/// The functions that call each function.
type Callers = SideTable<FunctionId, Vec<FunctionId>>;

pub fn is_copied(cx: &Context, global: &Global) -> bool {
    can_be_copied(cx, global) && (global.linkage.is_local() || global.linkage == Linkage::LinkOnceOdr)
}

fn can_be_copied(cx: &Context, global: &Global) -> bool {
    global.space == AddressSpace::PRIVATE
        && global.constant
        && global.initializer.is_some()
        && global.decorations.is_empty()
        && cx.name_text(global.section) != "llvm.metadata"
}

/// Decides where the copies live. `constants::expand` makes them.
pub fn place(module: &mut Module, target: &mut Target) -> Result<()> {
    // That extension has such variables.
    if !target.options.allows(Extension::SPV_INTEL_vector_compute) {
        stop_exporting(module);
    }
    if !module.globals.iter().any(|(_, global)| is_copied(module.cx, global)) {
        return Ok(());
    }
    module.name_callees(&[]);
    // A function whose address is taken can get the pool too, once calls name it.
    let pointed_to = module.indirect_callees();
    if !pointed_to.is_empty() && Escapes::would_share(module, &pointed_to) {
        module.name_callees(&pointed_to);
    }
    let callers = CallGraph::new(module).callers;
    let escapes = Escapes::find(module, &callers);
    let moved = pool::share(module, target, &escapes.outliving, &callers);
    let is_used = module.used_functions();
    for id in module.functions.ids() {
        let name = module.function_name(id);
        let is_exported = module.is_exported(id);
        match (escapes.handed_out[id], moved[id]) {
            (Some(exit), body) if is_used[id] || (is_exported && body.is_none()) => {
                return Err(exit.refusal(module, body.unwrap_or(id)));
            }
            (None, Some(body)) if is_used[id] || is_exported => module.rename_moved_body(body),
            (exit, Some(_)) => {
                module.functions.remove(id);
                if let Some(exit) = exit.filter(|_| is_exported) {
                    let constant = module.global_name(exit.constant);
                    module.warnings.push(format!(
                        "@{name} is not exported: it gives out the address of @{constant}, which is in address space 0"
                    ));
                }
            }
            (_, None) => {}
        }
    }
    Ok(())
}

fn stop_exporting(module: &mut Module) {
    let cx = module.cx;
    for (_, global) in module.globals.iter_mut().filter(|(_, global)| can_be_copied(cx, global)) {
        if matches!(global.linkage, Linkage::External | Linkage::WeakOdr) {
            let name = cx.name_text(global.name);
            module.warnings.push(format!("@{name} is not exported: SPIR-V has no global variables in address space 0"));
            global.linkage = Linkage::Internal;
        }
    }
}

/// Whether a function can take the pool from its callers.
fn is_inner(module: &Module, callers: &Callers, id: FunctionId) -> bool {
    let function = &module.functions[id];
    !callers[id].is_empty() && !function.signature(module.cx).variadic
}

/// Removes the originals, unless the initialiser of a variable that stays refers to them.
pub fn remove_unused(module: &mut Module) {
    let cx = module.cx;
    let copied: Vec<GlobalId> =
        module.globals.iter().filter(|(_, global)| is_copied(cx, global)).map(|(id, _)| id).collect();
    if copied.is_empty() {
        return;
    }
    let initializers: Vec<_> = copied.iter().map(|&id| module.globals[id].initializer.take()).collect();
    let is_used = module.used_globals();
    for (id, initializer) in copied.into_iter().zip(initializers) {
        module.globals[id].initializer = initializer;
        if !is_used[id] {
            module.globals.remove(id);
        }
    }
    // What still names one is debug information.
    let globals = module.globals.clone();
    module.map_constants(|id| match cx[id] {
        Constant::Global(global) if !globals.contains(global) => Some(cx.undef(cx.const_type(id))),
        _ => None,
    });
}
