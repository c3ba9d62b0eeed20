//! Defines the functions of the C library and of the C++ runtime that compilers call of their own accord. No device has them.

use crate::ir::*;

type Definition = fn(&mut Module, &mut Builder, TypeId);

pub fn define(module: &mut Module) {
    let cx = module.cx;
    let declarations = module.functions.iter().filter(|(_, function)| function.is_declaration());
    let missing: Vec<(FunctionId, Definition)> =
        declarations.filter_map(|(id, function)| Some((id, definition(cx, function)?))).collect();
    if missing.is_empty() {
        return;
    }
    let is_used = module.used_functions();
    for (id, define) in missing.into_iter().filter(|&(id, _)| is_used[id]) {
        let signature = module.functions[id].signature(cx);
        let mut body = Body::new(&signature.params);
        let entry = body.append_block(cx.name("entry"));
        define(module, &mut Builder::new(cx, &mut body, entry), signature.result);
        let function = &mut module.functions[id];
        (function.body, function.linkage) = (Some(body), Linkage::Internal);
        function.metadata = Attachments::default();
        // A driver would take the plain name for the library's.
        function.name = cx.name(&format!("spirv.{}", cx.name_text(function.name)));
    }
}

fn definition(cx: &Context, function: &Function) -> Option<Definition> {
    let is_number = |ty| matches!(cx[ty], Type::Int(16..=64));
    let Signature { result, params, variadic: false } = function.signature(cx) else { return None };
    let define: Definition = match (cx.name_text(function.name), &params[..]) {
        ("memcmp" | "bcmp", &[left, right, count])
            if cx.is_pointer(left) && cx.is_pointer(right) && is_number(count) =>
        {
            compare
        }
        ("strlen", &[text]) if cx.is_pointer(text) => measure,
        ("__cxa_pure_virtual" | "__cxa_deleted_virtual", []) => return Some(trap),
        _ => return None,
    };
    is_number(*result).then_some(define)
}

/// The difference of the first bytes that differ.
fn compare(_: &mut Module, builder: &mut Builder, result: TypeId) {
    let (cx, count) = (builder.cx, Value::Param(2));
    for_each_index(builder, builder.type_of(count), |builder, index| {
        let is_past = builder.icmp(IntPredicate::Eq, index, count);
        return_if(builder, is_past, cx.zero(result).into());
        let [left, right] = [0, 1].map(|param| {
            let byte = byte_at(builder, Value::Param(param), index);
            builder.cast(CastOp::ZExt, byte, result)
        });
        let (differ, difference) =
            (builder.icmp(IntPredicate::Ne, left, right), builder.binary(BinaryOp::Sub, left, right));
        return_if(builder, differ, difference);
    });
}

/// For the slots of a virtual table that must not be called.
fn trap(module: &mut Module, builder: &mut Builder, _: TypeId) {
    builder.call_intrinsic(module, Intrinsic::Trap, TypeId::VOID, &[]);
    builder.emit(Op::Unreachable, TypeId::VOID, &[]);
}

fn measure(_: &mut Module, builder: &mut Builder, result: TypeId) {
    for_each_index(builder, result, |builder, index| {
        let byte = byte_at(builder, Value::Param(0), index);
        let is_end = builder.icmp(IntPredicate::Eq, byte, builder.cx.zero(TypeId::I8));
        return_if(builder, is_end, index);
    });
}

/// Counts up from zero until `step` returns.
fn for_each_index(builder: &mut Builder, ty: TypeId, step: impl FnOnce(&mut Builder, Value)) {
    let (entry, head) = (builder.block, builder.new_block("loop"));
    builder.branch(head);
    builder.block = head;
    let index = builder.phi(ty, &[(builder.cx.zero(ty).into(), entry)]);
    step(builder, index);
    let next = builder.binary_imm(BinaryOp::Add, index, 1);
    builder.add_incoming(index, next, builder.block);
    builder.branch(head);
}

fn byte_at(builder: &mut Builder, start: Value, index: Value) -> Value {
    let address = builder.gep(TypeId::I8, start, &[index], true);
    builder.load(TypeId::I8, address, 1)
}

fn return_if(builder: &mut Builder, condition: Value, result: Value) {
    let (done, rest) = (builder.new_block("done"), builder.new_block("rest"));
    builder.cond_branch(condition, done, rest);
    builder.block = done;
    builder.ret(Some(result));
    builder.block = rest;
}
