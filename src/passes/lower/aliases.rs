//! Replaces aliases with what they stand for.

use crate::error::{Result, bail};
use crate::ir::*;

pub fn resolve(module: &mut Module) -> Result<()> {
    let cx = module.cx;
    for alias in module.take_aliases() {
        if let (&Constant::Function(function), Some(name)) = (&cx[alias.aliasee], alias.name) {
            module.spirv.function_pointer_names.insert(function, name);
        }
        if !alias.linkage.is_local() {
            export(module, &alias)?;
        }
    }
    Ok(())
}

/// Keeps an alias visible to other modules, though SPIR-V gives a symbol one name.
fn export(module: &mut Module, alias: &Alias) -> Result<()> {
    let cx = module.cx;
    match cx[cx.strip_pointer_casts(alias.aliasee)] {
        Constant::Function(aliasee) => {
            let function = &module.functions[aliasee];
            let mut caller = Function {
                linkage: alias.linkage,
                attributes: function.attributes,
                body: Some(module.forwarding_body(aliasee)),
                ..Function::new(cx, alias.name, function.ty)
            };
            if function.is_kernel() {
                (caller.convention, caller.execution_modes) = (function.convention, function.execution_modes.clone());
            }
            module.functions.push(caller);
        }
        Constant::Global(aliasee) if module.globals[aliasee].linkage.is_local() => {
            let variable = &mut module.globals[aliasee];
            (variable.name, variable.linkage) = (alias.name, alias.linkage);
        }
        // Whoever uses one of these defines it too.
        _ if matches!(alias.linkage, Linkage::LinkOnceAny | Linkage::LinkOnceOdr | Linkage::AvailableExternally) => {}
        _ => bail!(
            Unsupported,
            "the alias @{} cannot be exported: SPIR-V gives a variable one name, and none to a part of it",
            cx.name_text(alias.name)
        ),
    }
    Ok(())
}
