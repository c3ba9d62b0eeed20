//! Replaces aliases with what they stand for.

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
    let signature = module.functions[aliasee].signature(cx);
    let mut body = Body::new(&signature.params);
    let entry = body.append_block(None);
    let mut builder = Builder::new(cx, &mut body, entry);
    let arguments: Vec<Value> = (0..signature.params.len() as u32).map(Value::Param).collect();
    let result = builder.call(module, aliasee, &arguments);
    builder.ret((signature.result != TypeId::VOID).then_some(result));
    let declaration = Function::new(cx, alias.name, ty);
    module.functions.push(Function { linkage: alias.linkage, attributes, body: Some(body), ..declaration });
}
