//! Finding the kernels, and dropping all that they do not reach.

use crate::ir::*;

pub fn mark_kernels(module: &mut Module) {
    let cx = module.cx;
    module.named_metadata.retain(|named| !cx[named.name].starts_with("nvvm"));
    for (_, function) in module.functions.iter_mut() {
        if function.convention == CallingConvention::PTX_KERNEL {
            function.convention = CallingConvention::SPIR_KERNEL;
        }
    }
}

pub fn keep_what_kernels_reach(module: &mut Module) {
    let kernels = module.functions.iter().filter(|(_, function)| function.is_kernel() && !function.is_declaration());
    let reached = module.reach(kernels.map(|(id, _)| module.function_address(id)).collect());
    module.keep_only(&reached);
}
