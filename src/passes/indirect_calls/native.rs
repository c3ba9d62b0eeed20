//! With `SPV_INTEL_function_pointers`. clang keeps the slots of virtual tables in the global address space, and no
//! cast leads there from that of functions, so the address goes by way of an integer.

use super::is_indirect;
use crate::error::Result;
use crate::ir::*;
use crate::passes::rewrite_function;

pub fn convert_casts(module: &mut Module) -> Result<()> {
    let (cx, size_type) = (module.cx, module.size_type());
    let is_data = |ty| matches!(cx.address_space(ty), Some(AddressSpace::GLOBAL | AddressSpace::CONSTANT));
    let cast =
        |op, ty, value: ConstId| cx.constant(ty, Constant::Expr { op: Op::Cast(op), operands: [value.into()].into() });
    let in_slot = |id: ConstId| {
        let function = cx.strip_pointer_casts(id);
        let is_moved =
            cx[function].as_function().is_some() && is_data(cx.const_type(id)) && !is_data(cx.const_type(function));
        is_moved.then(|| cast(CastOp::IntToPtr, cx.const_type(id), cast(CastOp::PtrToInt, size_type, function)))
    };
    let lists = module.globals.iter().filter(|(_, global)| super::is_list(cx, global));
    let lists: Vec<(GlobalId, Option<ConstId>)> = lists.map(|(id, list)| (id, list.initializer)).collect();
    module.map_constants(in_slot);
    lists.into_iter().for_each(|(id, entries)| module.globals[id].initializer = entries);

    for function in module.functions.ids() {
        let mut replaced = Vec::new();
        rewrite_function(
            module,
            function,
            |_, inst| is_indirect(cx, inst),
            |_, builder, id| {
                let source = builder.body.strip_pointer_casts(cx, builder.body[id].operands[0]);
                if is_data(builder.type_of(source)) {
                    let address = builder.cast(CastOp::PtrToInt, source, size_type);
                    let callee = builder.cast(CastOp::IntToPtr, address, cx.opaque_pointer(AddressSpace::default()));
                    replaced.push(std::mem::replace(&mut builder.body[id].operands[0], callee));
                }
                Ok(Rewrite::Keep)
            },
        )?;
        module.with_body(function, |_, body| body.remove_unused(replaced));
    }
    Ok(())
}
