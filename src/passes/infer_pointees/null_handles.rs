//! `CLK_NULL_EVENT` and its like, and comparisons with them. Clang 14 and 15 treat such handles as pointers.

use crate::error::Result;
use crate::ir::*;
use crate::mapping::opaque_types::{DEVICE_EVENT, QUEUE, RESERVE_ID};
use crate::passes::rewrite_module;

pub fn lower(module: &mut Module) -> Result<()> {
    let cx = module.cx;
    let is_handle = |ty| matches!(cx.target_name(ty), Some(DEVICE_EVENT | QUEUE | RESERVE_ID));
    if !cx.all_types().any(|(ty, _)| is_handle(ty)) {
        return Ok(());
    }
    // Clang's header makes a null handle from an integer with every bit set.
    module.map_constants(|id| match &cx[cx.strip_pointer_casts(id)] {
        Constant::Expr { op: Op::Cast(CastOp::IntToPtr), operands } if is_handle(cx.const_type(id)) => {
            (cx.as_signed_int(operands[0])? == -1).then(|| cx.zero(cx.const_type(id)))
        }
        _ => None,
    });
    // No instruction compares handles, so their bits are read from memory.
    rewrite_module(
        module,
        |_, inst| matches!(inst.op, Op::ICmp(_)),
        |module, builder, id| {
            for index in 0..builder.body[id].operands.len() {
                let handle = builder.body[id].operands[index];
                if is_handle(builder.type_of(handle)) {
                    let variable = builder.alloca(builder.type_of(handle), 0);
                    builder.store(handle, variable, 0);
                    builder.body[id].operands[index] = builder.load(module.size_type(), variable, 0);
                }
            }
            Ok(Rewrite::Keep)
        },
    )
}
