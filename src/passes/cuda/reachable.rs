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
    let kernels = module.functions.iter().filter(|(_, function)| function.is_kernel() && !function.is_declaration());
    let reached = module.reach(kernels.map(|(id, _)| module.function_address(id)).collect());
    module.keep_only(&reached);
}
