//! Functions as OpenCL wants them: their names, linkage and attributes, and how arguments are passed.

use crate::ir::*;

/// What only NVPTX's code generator reads, or what stops being true here.
const DROPPED_ATTRIBUTES: [&str; 8] =
    ["byval", "sret", "noreturn", "nonnull", "dereferenceable", "dereferenceable_or_null", "returned", "optnone"];

pub fn adapt(module: &mut Module) {
    let cx = module.cx;
    for id in module.functions.ids() {
        module.with_body(id, |module, body| copy_by_value_arguments(module, id, body));
        let function = &mut module.functions[id];
        function.attributes = plain_attributes(cx, function);
        if function.is_kernel() {
            function.linkage = Linkage::External;
        } else if !function.is_declaration() {
            // Drivers find their built-ins by name, and CUDA's headers define functions such as `_Z3expf`.
            function.name = Some(cx.symbol(&format!("{}.device", cx.name_text(function.name))));
            (function.linkage, function.convention) = (Linkage::Internal, CallingConvention::SPIR_FUNC);
        }
    }
}

fn plain_attributes(cx: &Context, function: &Function) -> AttributesId {
    let is_kept = |keyword| !DROPPED_ATTRIBUTES.contains(&keyword) || (keyword == "byval" && function.is_kernel());
    cx.edit_attributes(function.attributes, |list| {
        for set in [&mut list.function, &mut list.result].into_iter().chain(&mut list.params) {
            set.0.retain(|attribute| attribute.keyword().is_some_and(is_kept));
        }
    })
}

/// A kernel copies a struct that it may change, since work-items can share the argument itself. Any other
/// function always copies it, and so takes a pointer to any address space.
fn copy_by_value_arguments(module: &mut Module, id: FunctionId, body: &mut Body) {
    let (cx, is_kernel) = (module.cx, module.functions[id].is_kernel());
    for (index, attributes) in (0..).zip(&cx[module.functions[id].attributes].params) {
        let (Some(ty), argument) = (attributes.ty("byval"), Value::Param(index)) else { continue };
        if is_kernel && (attributes.has("readonly") || is_only_read(module, body, argument)) {
            continue;
        }
        let layout = module.layout();
        let align = attributes.int("align").unwrap_or(1).max(layout.align(ty)) as u32;
        body.prepend_for(cx, argument, |builder| {
            let copy = builder.alloca(ty, align);
            let size = cx.i64(layout.size(ty)).into();
            super::calls::copy_bytes(module, builder, [copy, argument, size], layout.align(ty));
            copy
        });
    }
}

/// Whether all that is done with a pointer is to load or copy from it.
fn is_only_read(module: &Module, body: &Body, pointer: Value) -> bool {
    let mut derived = SideTable::<InstId, bool>::default();
    for id in body.reverse_postorder().into_iter().flat_map(|block| &body[block].insts) {
        let inst = &body[*id];
        let is_derived = |value: &Value| *value == pointer || value.as_inst().is_some_and(|id| derived[id]);
        let is_copy = || module.called_intrinsic(inst).is_some_and(Intrinsic::copies_bytes);
        match inst.op {
            _ if inst.op.is_debug() || !inst.operands.iter().any(is_derived) => {}
            Op::Gep { .. } | Op::Cast(CastOp::Bitcast | CastOp::AddrSpaceCast) => derived[*id] = true,
            Op::Load { .. } => {}
            Op::Call { .. } if is_copy() && !is_derived(&inst.operands[1]) => {}
            _ => return false,
        }
    }
    // A phi can come before what it uses.
    let phis = body.layout.iter().flat_map(|&block| body.phis(block));
    !phis.flat_map(|phi| &body[phi].operands).any(|value| value.as_inst().is_some_and(|id| derived[id]))
}
