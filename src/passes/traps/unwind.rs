//! Turns a trap into a return from every function on the way to the kernel.

use super::Survey;
use crate::ir::*;

const FLAG: &str = "trapped";
const FLAG_ALIGN: u32 = 4;

/// What is no longer true of a function that may set the flag and return, or of its result.
const FORGOTTEN: [&str; 13] = [
    "noreturn",
    "readnone",
    "readonly",
    "writeonly",
    "inaccessiblememonly",
    "speculatable",
    "noundef",
    "nonnull",
    "dereferenceable",
    "dereferenceable_or_null",
    "range",
    "nofpclass",
    "returned",
];

/// Whether a work-item does nothing after a call of this declaration. An imported `noreturn` function counts, since
/// it does return if it traps in its own module.
pub fn stops(cx: &Context, function: &Function) -> bool {
    match function.intrinsic {
        Some(_) => is_trap(function),
        None => function.is_declaration() && cx[function.attributes].function.has("noreturn"),
    }
}

fn is_trap(function: &Function) -> bool {
    matches!(function.intrinsic, Some(Intrinsic::Trap | Intrinsic::DebugTrap | Intrinsic::UbsanTrap))
}

pub fn is_stop(module: &Module, inst: &Inst) -> bool {
    module.callee(inst).is_some_and(|callee| stops(module.cx, &module.functions[callee]))
}

pub fn run(module: &mut Module, survey: &Survey) {
    let cx = module.cx;
    let mut stopping = module.functions.ids();
    stopping.retain(|&id| survey.may_stop[id]);
    let mut moved = MovedBodies::default();
    for &id in &stopping {
        module.functions[id].attributes = forget_promises(cx, module.functions[id].attributes);
        if !survey.calls.callers[id].is_empty() && !module.functions[id].signature(cx).variadic {
            moved[id] = Some(module.move_body_and_add(id, FLAG));
        }
    }
    for &id in &stopping {
        return_early(module, id, &moved, false);
        if let Some(body) = moved[id] {
            return_early(module, body, &moved, true);
        }
    }
    let is_used = module.used_functions();
    for id in module.functions.ids() {
        match moved[id] {
            Some(body) if is_used[id] || module.is_exported(id) => module.rename_moved_body(body),
            Some(_) => module.functions.remove(id),
            None if stops(cx, &module.functions[id]) => {
                module.functions[id].attributes = forget_promises(cx, module.functions[id].attributes);
            }
            None => {}
        }
    }
}

fn forget_promises(cx: &Context, attributes: AttributesId) -> AttributesId {
    cx.edit_attributes(attributes, |list| {
        for set in [&mut list.function, &mut list.result] {
            set.0.retain(|attribute| attribute.keyword().is_none_or(|keyword| !FORGOTTEN.contains(&keyword)));
        }
        list.params.iter_mut().for_each(|set| set.0.retain(|attribute| attribute.keyword() != Some("returned")));
    })
}

/// Makes a function return at each trap, and after each call that has trapped. It owns the flag unless it is lent one.
fn return_early(module: &mut Module, id: FunctionId, moved: &MovedBodies, is_lent: bool) {
    let (cx, result) = (module.cx, module.functions[id].signature(module.cx).result);
    module.with_body(id, |module, body| {
        let moved_callee = |inst: &Inst| module.callee(inst).and_then(|callee| moved[callee]);
        let flag = if is_lent {
            Some(Value::Param(body.params.len() as u32 - 1))
        } else {
            let has_callee = body.special().any(|(_, inst)| moved_callee(inst).is_some());
            has_callee.then(|| new_flag(cx, body))
        };
        let (mut rewriter, mut exit) = (Rewriter::new(cx, body), None);
        while let Some(id) = rewriter.next(|inst| is_stop(module, inst) || moved_callee(inst).is_some()) {
            let callee = module.callee(&rewriter.builder.body[id]);
            let is_trap = callee.is_some_and(|callee| is_trap(&module.functions[callee]));
            rewriter.apply(id, if is_trap { Rewrite::Remove } else { Rewrite::Keep });
            let builder = &mut rewriter.builder;
            if let Op::Call { attributes, .. } = &mut builder.body[id].op {
                *attributes = forget_promises(cx, *attributes);
            }
            let (exit, rest) = (*exit.get_or_insert_with(|| builder.new_block("stop")), builder.new_block("proceed"));
            if let Some((callee, flag)) = moved_callee(&builder.body[id]).zip(flag) {
                module.redirect_call(&mut builder.body[id], callee, Some(flag));
                let state = builder.load(TypeId::I32, flag, FLAG_ALIGN);
                let has_trapped = builder.icmp(IntPredicate::Ne, state, cx.i32(0));
                builder.cond_branch(has_trapped, exit, rest);
            } else {
                builder.branch(exit);
            }
            builder.block = rest;
        }
        rewriter.finish();
        if let Some(exit) = exit {
            let mut builder = Builder::new(cx, body, exit);
            if let Some(flag) = flag.filter(|_| is_lent) {
                builder.store(cx.i32(1), flag, FLAG_ALIGN);
            }
            builder.ret((result != TypeId::VOID).then(|| placeholder(cx, result)));
        }
        body.remove_unreachable_blocks();
    });
}

fn new_flag(cx: &Context, body: &mut Body) -> Value {
    let entry = body.entry();
    let allocas = body[entry].insts.iter().take_while(|&&id| body[id].is_variable()).count();
    let rest = body[entry].insts.split_off(allocas);
    let mut builder = Builder::new(cx, body, entry);
    let flag = builder.alloca(TypeId::I32, FLAG_ALIGN);
    builder.named(flag, FLAG);
    builder.store(cx.i32(0), flag, FLAG_ALIGN);
    body[entry].insts.extend(rest);
    flag
}

/// A value that nothing should read: zero, if the type is sure to have one.
pub fn placeholder(cx: &Context, ty: TypeId) -> Value {
    if cx.scalar_bits(ty).is_some() || cx.is_pointer(ty) { cx.zero(ty) } else { cx.undef(ty) }.into()
}
