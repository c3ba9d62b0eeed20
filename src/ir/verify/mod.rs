//! Rejects a module that LLVM's verifier would, so that passes and writers can rely on what they are given.
//!
//! It runs on everything read from SPIR-V. Pointees are hints, and are not compared.

mod attributes;
mod control_flow;
mod instructions;

pub use attributes::attribute_suits;
pub use instructions::instruction;

use super::{Body, Constant, Context, Function, FunctionId, Global, Linkage, Module, Op, Type, TypeId};
use crate::error::{Error, ErrorKind, Result};

/// Checks everything.
pub fn module(module: &Module) -> Result<()> {
    check(module, |id, body| body_types(module, id, body).and_then(|()| control_flow::check(module, id, body)))
}

/// Checks all but the control flow, which the passes after a reader keep sound whatever it has read.
pub fn types(module: &Module) -> Result<()> {
    check(module, |id, body| body_types(module, id, body))
}

fn check(module: &Module, check_body: impl Fn(FunctionId, &Body) -> Result<()> + Sync) -> Result<()> {
    for (id, global) in module.globals.iter() {
        variable(module, global).map_err(|error| error.at_text(format!("@{}", module.global_name(id))))?;
    }
    for (id, function) in module.functions.iter() {
        declaration(module.cx, function).map_err(|error| error.in_function(module.function_name(id)))?;
    }
    module.map_bodies(check_body).into_iter().collect()
}

fn body_types(module: &Module, function: FunctionId, body: &Body) -> Result<()> {
    let result = module.functions[function].signature(module.cx).result;
    body.iter().try_for_each(|(id, inst)| {
        let checked = match inst.op {
            Op::Return => instructions::returned(module.cx, body, inst, result),
            Op::Call { .. } => instructions::call(module, body, inst),
            _ => instruction(module.cx, body, inst),
        };
        checked.map_err(|error| error.at(module, function, body, id))
    })
}

#[inline]
fn require(holds: bool, fault: &'static str) -> Result<()> {
    if holds { Ok(()) } else { Err(Error::new(ErrorKind::InvalidModule, fault)) }
}

/// Whether memory can hold a type. The fields of a struct are taken to have been checked.
#[inline]
pub fn is_sized(cx: &Context, ty: TypeId) -> bool {
    match cx[ty] {
        Type::Void | Type::Label | Type::Metadata | Type::Token | Type::Function(_) => false,
        Type::Struct(id) => cx[id].fields.is_some(),
        _ => true,
    }
}

fn variable(module: &Module, global: &Global) -> Result<()> {
    let cx = module.cx;
    let Some(initializer) = global.initializer else {
        return require(
            is_sized(cx, global.ty) || matches!(cx[global.ty], Type::Struct(_)),
            "no variable can have this type",
        );
    };
    require(is_sized(cx, global.ty), "the type of the variable has no size")?;
    require(cx.same_shape(global.ty, cx.const_type(initializer)), "the initializer is not of the variable's type")?;
    require(
        global.linkage != Linkage::Appending || is_linker_list(module, global),
        "the variable lacks the form that its name demands",
    )
}

/// `llvm.used` lists addresses, and `llvm.global_ctors` a priority and two addresses for each constructor.
fn is_linker_list(module: &Module, global: &Global) -> bool {
    let cx = module.cx;
    let Type::Array { element, .. } = cx[global.ty] else { return false };
    match cx.name_text(global.name) {
        "llvm.used" | "llvm.compiler.used" => global.initializer.is_some_and(|list| {
            let is_named = |member| match cx[cx.strip_pointer_casts(member)] {
                Constant::Global(id) => module.globals[id].name.is_some(),
                Constant::Function(id) => module.functions[id].name.is_some(),
                _ => false,
            };
            matches!(cx[list], Constant::Aggregate(_)) && cx[list].parts().all(is_named)
        }),
        "llvm.global_ctors" | "llvm.global_dtors" => {
            matches!(cx.fields(element), Some(&[TypeId::I32, run, data]) if cx.is_pointer(run) && cx.is_pointer(data))
        }
        _ => true,
    }
}

fn declaration(cx: &Context, function: &Function) -> Result<()> {
    let signature = function.signature(cx);
    if cx.name_text(function.name).starts_with("llvm.") {
        require(function.is_declaration(), "a name that starts with `llvm.` is defined")?;
    } else {
        let has_token = signature.result == TypeId::TOKEN || signature.params.contains(&TypeId::TOKEN);
        require(!has_token, "only an intrinsic can take or return a token")?;
    }
    attributes::check(cx, &cx[function.attributes], signature)
}
