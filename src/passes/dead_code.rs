//! Removes the internal functions that nothing reaches, so that they ask nothing of SPIR-V or of a device. Unused
//! internal variables and declarations go with them, since they may be all that mentions one, or that one mentions.

use crate::ir::{ConstId, Function, FunctionId, Global, Module, SideTable};

pub fn remove(module: &mut Module) {
    let is_root = |function: &Function| {
        // The host may ask for a function's address by name.
        let is_named_by_host = || module.cx[function.attributes].function.string(module.cx, "referenced-indirectly");
        !function.is_declaration()
            && (!function.linkage.is_local() || function.is_kernel() || is_named_by_host().is_some())
    };
    let functions: Vec<FunctionId> = module.functions.iter().filter(|(_, it)| is_root(it)).map(|(id, _)| id).collect();
    if calls_reach_all(module, functions.clone()) {
        return;
    }
    // Attributes and metadata may tell the host or a debugger of a variable.
    let is_known = |global: &Global| {
        let is_exported = global.initializer.is_some() && !global.linkage.is_local();
        is_exported || !global.attributes.0.is_empty() || !global.metadata.0.is_empty()
    };
    let mut roots: Vec<ConstId> = functions.into_iter().map(|id| module.function_address(id)).collect();
    roots.extend(module.globals.iter().filter(|(_, global)| is_known(global)).map(|(id, _)| module.global_address(id)));
    roots.extend(module.aliases.iter().map(|(_, alias)| alias.aliasee));
    let reached = module.reach(roots);
    if module.bodies().any(|(id, _)| !reached.functions[id]) {
        module.keep_only(&reached);
    }
}

/// Whether direct calls lead to every function that is defined. They mostly do, and are quick to follow.
fn calls_reach_all(module: &Module, mut work: Vec<FunctionId>) -> bool {
    if work.len() == module.bodies().count() {
        return true;
    }
    let mut reached = SideTable::<FunctionId, bool>::default();
    while let Some(id) = work.pop() {
        if let Some(body) = module.functions[id].body.as_ref().filter(|_| !std::mem::replace(&mut reached[id], true)) {
            work.extend(body.calls().filter_map(|(_, inst)| module.callee(inst)));
        }
    }
    module.bodies().all(|(id, _)| reached[id])
}
