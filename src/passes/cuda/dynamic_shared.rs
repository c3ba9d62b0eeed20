//! Dynamic shared memory: every `extern __shared__` array starts at one trailing argument.

use super::nvptx;
use crate::ir::*;

pub fn pass_as_argument(module: &mut Module, calls: &CallGraph) {
    let cx = module.cx;
    let mut arrays = SideTable::<GlobalId, bool>::default();
    for id in module.globals.ids() {
        if module.globals[id].space == nvptx::SHARED && module.globals[id].initializer.is_none() {
            arrays[id] = true;
            module.globals.remove(id);
        }
    }
    if arrays.is_empty() {
        return;
    }
    let is_array =
        |value: Value| matches!(value.as_const().map(|id| &cx[id]), Some(&Constant::Global(id)) if arrays[id]);
    let needs_memory = calls.reaching(|id| {
        let mut code = module.functions[id].body.iter().flat_map(Body::iter);
        code.any(|(_, inst)| !inst.op.is_debug() && inst.operands.iter().copied().any(is_array))
    });

    let pointer = cx.opaque_pointer(nvptx::SHARED);
    for &id in &calls.bottom_up {
        module.with_body(id, |module, body| {
            let memory = Value::Param(body.params.len() as u32);
            body.for_each_mut(|_, inst| {
                if !needs_memory[id] && inst.operands.iter().copied().any(is_array) {
                    inst.operands.clear(); // Only a debug instruction can mention it here.
                }
                inst.operands.iter_mut().filter(|operand| is_array(**operand)).for_each(|operand| *operand = memory);
                if module.callee(inst).is_some_and(|callee| needs_memory[callee]) {
                    inst.operands.push(memory);
                }
            });
            if needs_memory[id] {
                let function = &mut module.functions[id];
                body.params.push(pointer);
                function.params.push(Param { name: cx.name("dynamic_shared"), ..Param::default() });
                function.ty = cx.function_type(function.signature(cx).result, &body.params);
            }
        });
    }
}
