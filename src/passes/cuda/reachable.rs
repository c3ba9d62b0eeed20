//! Finding the kernels, and dropping all that they do not reach.

use crate::ir::*;

pub fn keep_what_kernels_reach(module: &mut Module) {
    let cx = module.cx;
    // Constructors and destructors often have aliases, which nothing outside the module can need.
    module.take_aliases();
    module.named_metadata.retain(|named| !cx[named.name].starts_with("nvvm"));
    for (_, function) in module.functions.iter_mut() {
        if function.convention == CallingConvention::PTX_KERNEL {
            function.convention = CallingConvention::SPIR_KERNEL;
        }
    }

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
