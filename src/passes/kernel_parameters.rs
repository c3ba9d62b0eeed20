//! Gives the parameters of kernels the forms in which a host can set them.
//!
//! OpenCL has no `bool` arguments, so they are passed as bytes. What is `byref` is passed by value.

use crate::error::{Error, ErrorKind, Result};
use crate::ir::*;

pub fn lower(module: &mut Module) -> Result<()> {
    let cx = module.cx;
    let mut kernels = module.functions.ids();
    kernels.retain(|&id| {
        let kernel = &module.functions[id];
        kernel.is_kernel()
            && !kernel.is_declaration()
            && (kernel.signature(cx).params.iter().any(|&ty| cx.scalar(ty) == TypeId::BOOL)
                || cx[kernel.attributes].params.iter().any(|set| set.has("byref")))
    });
    if !kernels.is_empty() {
        separate_from_callers(module, &kernels);
    }
    for id in kernels {
        let name = module.function_name(id);
        module
            .with_body(id, |module, body| adapt(module, id, body))
            .transpose()
            .map_err(|error| error.in_function(name))?;
    }
    Ok(())
}

/// Calls within the module keep the parameters as they are.
fn separate_from_callers(module: &mut Module, kernels: &[FunctionId]) {
    let (calls, mut moved) = (CallGraph::new(module), MovedBodies::default());
    for &id in kernels.iter().filter(|&&id| !calls.callers[id].is_empty()) {
        let body = module.move_body(id);
        module.rename_moved_body(body);
        moved[id] = Some(body);
    }
    module.redirect_calls(&moved, None);
}

fn adapt(module: &mut Module, id: FunctionId, body: &mut Body) -> Result<()> {
    let (cx, mut attributes) = (module.cx, module.cx[module.functions[id].attributes].clone());
    for index in 0..body.params.len() {
        let (ty, parameter) = (body.params[index], Value::Param(index as u32));
        if cx.scalar(ty) == TypeId::BOOL {
            body.params[index] = bytes_for(cx, ty).ok_or_else(|| refusal(index, "is a vector of over 64 booleans"))?;
            body.prepend_for(cx, parameter, |builder| unpack(builder, parameter, ty));
        } else if let Some(pointee) = attributes.param(index).ty("byref") {
            let set = attributes.param_mut(index);
            set.0.retain(|attribute| attribute.keyword() != Some("byref"));
            set.add(Attribute::Type("byval", pointee));
            make_private(module, body, index)?;
        }
    }
    let kernel = &mut module.functions[id];
    kernel.ty = cx.function_type(kernel.signature(cx).result, &body.params);
    kernel.attributes = cx.intern_attributes(attributes);
    Ok(())
}

/// The integer that is as large as booleans are in memory.
fn bytes_for(cx: &Context, ty: TypeId) -> Option<TypeId> {
    let lanes = cx.lanes(ty).unwrap_or(1);
    (lanes <= u64::BITS).then(|| cx.int_type(lanes.next_power_of_two().max(u8::BITS)))
}

fn unpack(builder: &mut Builder, bytes: Value, ty: TypeId) -> Value {
    let cx = builder.cx;
    let Some(lanes) = cx.lanes(ty) else { return builder.icmp(IntPredicate::Ne, bytes, cx.zero(TypeId::I8)) };
    let bits = builder.resize_int(bytes, cx.int_type(lanes), false);
    builder.cast(CastOp::Bitcast, bits, ty)
}

/// An argument that is passed by value lies in private memory.
fn make_private(module: &mut Module, body: &mut Body, index: usize) -> Result<()> {
    let (cx, parameter) = (module.cx, Value::Param(index as u32));
    if cx.address_space(body.params[index]) == Some(AddressSpace::PRIVATE) {
        return Ok(());
    }
    let retype = |builder: &mut Builder| builder.body.params[index] = cx.opaque_pointer(AddressSpace::PRIVATE);
    let relocated = module.relocate(body, &|value| value == parameter, &|_| false, |_, builder, _| {
        retype(builder);
        parameter
    });
    body.params[index] = cx.opaque_pointer(AddressSpace::PRIVATE);
    relocated.map_err(|_| refusal(index, "is `byref` outside private memory, and its address leaves the kernel"))
}

fn refusal(index: usize, cause: &str) -> Error {
    Error::new(ErrorKind::Unsupported, format!("OpenCL cannot pass parameter {index} of the kernel, which {cause}"))
}
