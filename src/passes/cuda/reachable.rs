//! Finding the kernels, and dropping all that they do not reach.

use crate::ir::*;

/// The start of the mangled names of virtual tables, and of those that constructors use.
const VIRTUAL_TABLES: [&str; 2] = ["_ZTV", "_ZTC"];

pub fn mark_kernels(module: &mut Module) {
    let cx = module.cx;
    module.named_metadata.retain(|named| !cx[named.name].starts_with("nvvm"));
    for (_, function) in module.functions.iter_mut() {
        if function.convention == CallingConvention::PTX_KERNEL {
            function.convention = CallingConvention::SPIR_KERNEL;
        }
    }
}

/// Only an indirect call, which is refused, reaches a function through a virtual table. A class with virtual functions
/// is fine as long as they are called directly.
pub fn empty_virtual_tables(module: &mut Module) {
    let cx = module.cx;
    for id in module.globals.ids() {
        if VIRTUAL_TABLES.iter().any(|start| module.global_name(id).starts_with(start)) {
            let mut erase = |part| {
                matches!(cx[cx.strip_pointer_casts(part)], Constant::Function(_)).then(|| cx.zero(cx.const_type(part)))
            };
            let table = &mut module.globals[id];
            table.initializer = table.initializer.map(|entries| cx.map_constant(entries, &mut erase));
        }
    }
}

pub fn keep_what_kernels_reach(module: &mut Module) {
    let cx = module.cx;
    let kernels = module.functions.iter().filter(|(_, function)| function.is_kernel() && !function.is_declaration());
    let mut work: Vec<ConstId> = kernels.map(|(id, _)| module.function_address(id)).collect();
    let mut seen = SideTable::<ConstId, bool>::default();
    let mut functions = SideTable::<FunctionId, bool>::default();
    let mut globals = SideTable::<GlobalId, bool>::default();
    while let Some(id) = work.pop() {
        match cx[id] {
            _ if std::mem::replace(&mut seen[id], true) => {}
            Constant::Function(function) if !std::mem::replace(&mut functions[function], true) => {
                let code = module.functions[function].body.iter().flat_map(Body::iter);
                let operands = code.filter(|(_, inst)| !inst.op.is_debug()).flat_map(|(_, inst)| &inst.operands);
                work.extend(operands.filter_map(|operand| operand.as_const()).filter(|&used| !seen[used]));
            }
            Constant::Global(global) => {
                globals[global] = true;
                work.extend(module.globals[global].initializer);
            }
            ref other => work.extend(other.parts()),
        }
    }
    module.functions.ids().into_iter().filter(|&id| !functions[id]).for_each(|id| module.functions.remove(id));
    module.globals.ids().into_iter().filter(|&id| !globals[id]).for_each(|id| module.globals.remove(id));
}
