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

pub fn kernels(module: &Module) -> Vec<ConstId> {
    let kernels = module.functions.iter().filter(|(_, function)| function.is_kernel() && !function.is_declaration());
    kernels.map(|(id, _)| module.function_address(id)).collect()
}

/// Keeps what kernels reach, and the variables that `host_variables` has selected.
pub fn keep_what_is_used(module: &mut Module) {
    let of_host = module.globals.iter().filter(|(_, global)| global.externally_initialized);
    let reached = module.reach(of_host.map(|(id, _)| module.global_address(id)).chain(kernels(module)).collect());
    module.keep_only(&reached);
}
