//! SPIR 1.2 lists the kernels in `!opencl.kernels`, each with the metadata that later releases attach to it.

use crate::ir::{CallingConvention, FunctionId, Metadata, MetadataId, Module};

const KERNELS: &str = "opencl.kernels";

/// Turns each entry `!{!"kind", operands...}` of a kernel into the attachment `!kind !{operands...}`.
pub fn attach_kernel_list(module: &mut Module) {
    let cx = module.cx;
    for kernel in module.named_metadata(KERNELS).unwrap_or_default().to_vec() {
        let Some(function) = listed_function(module, kernel) else { continue };
        module.functions[function].convention = CallingConvention::SPIR_KERNEL;
        let entries: Vec<_> = module.md_operands(kernel)[1..].iter().flatten().copied().collect();
        for entry in entries {
            let Some(kind) = module.md_string_at(entry, 0) else { continue };
            if module.functions[function].metadata.get(cx, kind).is_none() {
                let operands = module.md_operands(entry)[1..].into();
                let node = module.metadata.push(Metadata::Tuple { operands, distinct: false });
                module.functions[function].metadata.set(cx, kind, node);
            }
        }
    }
}

fn listed_function(module: &Module, kernel: MetadataId) -> Option<FunctionId> {
    let address = module.md_as_constant(module.md_operand(kernel, 0)?)?;
    module.cx[module.cx.strip_pointer_casts(address)].as_function()
}
