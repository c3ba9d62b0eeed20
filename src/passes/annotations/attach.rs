//! Gives the decorations of each annotated copy a place that only the annotated uses see.

use rustc_hash::FxHashMap;

use crate::ir::*;
use crate::passes::add_decorations;

pub fn attach(module: &mut Module) {
    let cx = module.cx;
    for (_, function) in module.functions.iter_mut() {
        if let Some(body) =
            function.body.as_mut().filter(|body| body.with_extras().any(|(_, inst)| is_annotated_copy(inst)))
        {
            attach_in(cx, body, &mut function.params);
        }
    }
}

fn is_annotated_copy(inst: &Inst) -> bool {
    inst.extras.as_ref().is_some_and(|extras| extras.is_annotation)
}

fn attach_in(cx: &Context, body: &mut Body, params: &mut [Param]) {
    let mut uses = FxHashMap::<Value, u32>::default();
    for (_, inst) in body.iter().filter(|(_, inst)| !inst.op.is_debug()) {
        inst.operands.iter().for_each(|&operand| *uses.entry(operand).or_default() += 1);
    }
    let mut rewriter = Rewriter::new(cx, body);
    while let Some(id) = rewriter.next(is_annotated_copy) {
        let body = &mut *rewriter.builder.body;
        let source = body[id].operands[0];
        body[id].extras_mut().is_annotation = false;
        let decorations = std::mem::take(&mut body[id].extras_mut().decorations);
        let owner = match sole_origin(cx, body, &uses, source) {
            Some(Value::Inst(origin)) => &mut body[origin].extras_mut().decorations,
            Some(Value::Param(index)) => &mut params[index as usize].decorations,
            _ => {
                keep_apart(cx, &mut body[id], decorations);
                rewriter.apply(id, Rewrite::Keep);
                continue;
            }
        };
        add_decorations(owner, decorations);
        uses.insert(source, uses.get(&id.into()).copied().unwrap_or(0));
        rewriter.apply(id, Rewrite::Replace(source));
    }
    rewriter.finish();
}

/// The furthest value, back through casts to bytes, that nothing uses but the copy of `value`.
fn sole_origin(cx: &Context, body: &Body, uses: &FxHashMap<Value, u32>, value: Value) -> Option<Value> {
    let is_cast = |inst: &&Inst| inst.op == Op::Cast(CastOp::Bitcast) && cx.pointee(inst.ty) == Some(TypeId::I8);
    let uncast = |&value: &Value| body.definition(value).filter(is_cast).map(|inst| inst.operands[0]);
    std::iter::successors(Some(value), uncast)
        .take_while(|value| uses.get(value) == Some(&1) && value.as_const().is_none())
        .last()
}

/// A pointer's copy is an access chain that goes nowhere: drivers keep the decorations of those.
fn keep_apart(cx: &Context, copy: &mut Inst, decorations: Vec<Decoration>) {
    copy.extras_mut().decorations = decorations;
    if cx.is_pointer(copy.ty) {
        copy.op = Op::Gep { source: cx.pointee(copy.ty).unwrap_or(TypeId::I8), in_bounds: false };
        copy.operands.push(cx.i32(0).into());
    }
}
