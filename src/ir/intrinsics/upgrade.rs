//! Brings the intrinsics of a module that has just been read into their current forms.

use super::{Form, Intrinsic, OldArguments, names, nvvm};
use crate::ir::*;

/// Upgrades declarations and calls, and spells every symbol as current LLVM does.
///
/// It runs before the verifier, and leaves for that whatever has the form of no release.
pub fn upgrade(module: &mut Module) {
    nvvm::upgrade(module);
    let mut changed = SideTable::<FunctionId, Option<OldArguments>>::default();
    for (id, function) in module.functions.iter_mut().filter(|(_, function)| function.is_declaration()) {
        if let Some(arguments) = upgrade_declaration(module.cx, function) {
            changed[id] = Some(arguments);
        }
    }
    if changed.is_empty() {
        return;
    }
    let is_old = |module: &Module, inst: &Inst| module.callee(inst).is_some_and(|callee| changed[callee].is_some());
    module.rewrite_calls(is_old, |module, builder, id, callee| {
        changed[callee].and_then(|old| upgrade_call(module, builder.body, id, callee, old)).unwrap_or(Rewrite::Keep)
    });
}

/// Returns how the arguments of its calls are out of date, if they are.
fn upgrade_declaration(cx: &Context, function: &mut Function) -> Option<OldArguments> {
    let (intrinsic, symbol) = (function.intrinsic?, cx.name_text(function.name));
    let former = intrinsic.row().former.iter().filter_map(|former| intrinsic.form_of(former));
    let is_declared =
        |form: &Form| names::stems(symbol).any(|stem| stem == form.name) && form.prototype.fits(cx, function.ty);
    let form = intrinsic.form().into_iter().chain(former).find(is_declared)?;
    if let Some(old) = form.arguments {
        let Signature { result, params, .. } = function.signature(cx);
        let mut params: Vec<TypeId> = params.to_vec();
        match old {
            OldArguments::SizeFirst => params = vec![cx.without_pointee(params[1])],
            OldArguments::AlignmentAfter(pointer) => _ = params.remove(pointer + 1),
            OldArguments::NoLastPointer => params.push(params[1]),
            OldArguments::SignedOffset => {}
        }
        *function = Function::new(cx, function.name, cx.function_type(*result, &params));
    }
    function.name = cx.name(&intrinsic.symbol(cx, function.ty));
    form.arguments
}

/// `None` if the call is malformed.
fn upgrade_call(
    module: &mut Module,
    body: &mut Body,
    id: InstId,
    mut callee: FunctionId,
    old: OldArguments,
) -> Option<Rewrite> {
    let cx = module.cx;
    let Op::Call { convention, mut attributes, .. } = body[id].op else { return None };
    let mut arguments = Operands::from_slice(body[id].arguments());
    match old {
        OldArguments::SizeFirst => {
            let [size, pointer] = arguments[..] else { return None };
            let Some(variable) = whole_variable(module, body, pointer, cx.as_int(size)?) else {
                return Some(Rewrite::Remove);
            };
            let ty = cx.function_type(TypeId::VOID, &[cx.without_pointee(body.type_of(cx, variable))]);
            callee = module.declare_intrinsic(module.functions[callee].intrinsic?, ty);
            (arguments, attributes) = (Operands::from_slice(&[variable]), AttributesId::default());
        }
        OldArguments::AlignmentAfter(pointer) => {
            let data = if pointer == 0 { body[id].ty } else { body.type_of(cx, *arguments.first()?) };
            let align = match cx.as_int(*arguments.get(pointer + 1)?)? {
                0 => module.layout().align(cx.scalar(data)),
                given => given,
            };
            arguments.remove(pointer + 1);
            attributes = cx.edit_attributes(AttributesId::default(), |list| {
                list.param_mut(pointer).add(Attribute::Int("align", align));
            });
        }
        OldArguments::NoLastPointer => arguments.push(cx.zero(body.type_of(cx, *arguments.get(1)?)).into()),
        OldArguments::SignedOffset => {
            let offset = cx.as_signed_int(*arguments.get(2)?)?;
            if offset < 0 {
                callee = module.declare_intrinsic(Intrinsic::SpliceRight, module.functions[callee].ty);
                arguments[2] = cx.int(TypeId::I32, offset.unsigned_abs()).into();
            }
        }
    }
    arguments.insert(0, module.function_address(callee).into());
    body[id].op = Op::Call { signature: module.functions[callee].ty, convention, attributes };
    body[id].operands = arguments;
    Some(Rewrite::Keep)
}

/// The variable that a lifetime marker covers. Any other marker is a hint that has no current form.
fn whole_variable(module: &Module, body: &Body, pointer: Value, size: u64) -> Option<Value> {
    let variable = body.strip_pointer_casts(module.cx, pointer);
    let Op::Alloca { allocated, .. } = body.definition(variable)?.op else { return None };
    (size >= module.layout().store_size(allocated)).then_some(variable)
}
