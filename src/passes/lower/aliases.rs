//! Replaces aliases with what they stand for.

use super::emitter::forwarding_body;
use crate::ir::*;

pub fn resolve(module: &mut Module) {
    let cx = module.cx;
    for alias in module.take_aliases() {
        if let (&Constant::Function(function), Some(name)) = (&cx[alias.aliasee], alias.name) {
            module.spirv.function_pointer_names.insert(function, name);
        }
        if !alias.linkage.is_local() {
            export(module, &alias);
        }
    }
}

/// Keeps an alias visible to other modules: a function that calls the aliasee takes its name.
fn export(module: &mut Module, alias: &Alias) {
    let cx = module.cx;
    let aliasee = match cx[cx.strip_pointer_casts(alias.aliasee)] {
        Constant::Function(id) if !module.functions[id].is_kernel() => id,
        _ => {
            let name = cx.name_text(alias.name);
            return module.warnings.push(format!("the alias @{name} is not exported: SPIR-V gives a symbol one name"));
        }
    };
    let Function { ty, attributes, .. } = module.functions[aliasee];
    let body = forwarding_body(module, aliasee);
    let declaration = Function::new(cx, alias.name, ty);
    module.functions.push(Function { linkage: alias.linkage, attributes, body: Some(body), ..declaration });
}
