//! `SPV_KHR_untyped_pointers`: takes the pointees away, except where they are all that says how much memory is meant.

use spirv::{Op as Code, OpenclStd100Op};

use crate::error::Result;
use crate::ir::*;
use crate::options::Options;
use crate::passes::rewrite_module;

/// The instructions that keep typed pointers.
const NEED_POINTEES: [Code; 2] = [Code::GroupAsyncCopy, Code::VariableLengthArrayINTEL];

pub fn erase_pointees(module: &mut Module, options: &Options) -> Result<()> {
    if !options.allows("SPV_KHR_untyped_pointers") {
        return Ok(());
    }
    let cx = module.cx;
    rewrite_module(
        module,
        |_, inst| matches!(inst.op, Op::Spirv { .. }),
        |module, builder, id| Ok(restate(module, builder, id)),
    )?;
    let structs: Vec<TypeId> =
        cx.all_types().filter(|(_, ty)| matches!(ty, Type::Struct(_))).map(|(id, _)| id).collect();
    for (ty, fields) in structs.into_iter().filter_map(|ty| Some((ty, cx.fields(ty)?))) {
        cx.set_fields(ty, &erase_all(cx, fields), cx.is_packed(ty));
    }
    module.globals.iter_mut().for_each(|(_, global)| global.ty = erase(cx, global.ty));
    for (_, function) in module.functions.iter_mut() {
        function.ty = passing(cx, function.ty, function.attributes);
    }
    let mut constants = Constants { cx, known: SideTable::default() };
    module.map_constants(|id| Some(constants.erase(id)));
    for operand in module.spirv.non_semantic.iter_mut().flat_map(|instruction| &mut instruction.operands) {
        *operand = constants.erase_value(*operand);
    }
    for id in module.functions.ids() {
        let params = &module.functions[id].signature(cx).params;
        module.with_body(id, |module, body| erase_in_body(module, body, params));
    }
    Ok(())
}

/// A type without pointees. Pointers to functions keep theirs.
fn erase(cx: &Context, ty: TypeId) -> TypeId {
    let rebuilt = match cx[ty] {
        Type::Pointer { space, pointee } => {
            Type::Pointer { space, pointee: pointee.filter(|&to| cx.signature(to).is_some()).map(|to| erase(cx, to)) }
        }
        Type::Vector { element, lanes } => Type::Vector { element: erase(cx, element), lanes },
        Type::Array { element, length } => Type::Array { element: erase(cx, element), length },
        Type::Tuple { ref fields, packed } => Type::Tuple { fields: erase_all(cx, fields), packed },
        Type::Function(Signature { result, ref params, variadic }) => {
            Type::Function(Signature { result: erase(cx, result), params: erase_all(cx, params), variadic })
        }
        _ => return ty,
    };
    cx.intern_type(rebuilt)
}

fn erase_all(cx: &Context, types: &[TypeId]) -> Box<[TypeId]> {
    types.iter().map(|&ty| erase(cx, ty)).collect()
}

/// A pointer that keeps its own pointee, and loses those inside it.
fn erase_inside(cx: &Context, ty: TypeId) -> TypeId {
    match cx[ty] {
        Type::Pointer { space, pointee: Some(pointee) } => cx.pointer_to(erase(cx, pointee), space),
        _ => erase(cx, ty),
    }
}

/// A function type in which only what is passed or returned by value has a pointee.
fn passing(cx: &Context, ty: TypeId, attributes: AttributesId) -> TypeId {
    let Some(signature) = cx.signature(ty) else { return ty };
    let by_value = |index| ["byval", "sret"].iter().any(|name| cx[attributes].param(index).has(name));
    let param = |(index, &ty)| if by_value(index) { erase_inside(cx, ty) } else { erase(cx, ty) };
    let params = signature.params.iter().enumerate().map(param).collect();
    cx.intern_type(Type::Function(Signature {
        result: erase(cx, signature.result),
        params,
        variadic: signature.variadic,
    }))
}

struct Constants<'cx> {
    cx: &'cx Context,
    known: SideTable<ConstId, Option<ConstId>>,
}

impl Constants<'_> {
    fn erase(&mut self, id: ConstId) -> ConstId {
        if let Some(known) = self.known[id] {
            return known;
        }
        let cx = self.cx;
        let constant = match &cx[id] {
            Constant::Aggregate(members) => {
                Constant::Aggregate(members.iter().map(|&member| self.erase(member)).collect())
            }
            Constant::Expr { op, operands } => {
                let mut erased: Box<[Value]> = operands.iter().map(|&operand| self.erase_value(operand)).collect();
                if let (Op::Gep { .. }, Some(&Value::Const(base))) = (op, operands.first())
                    && is_array_variable(cx, base)
                {
                    erased[0] = cx.constant(erase_inside(cx, cx.const_type(base)), cx[base].clone()).into();
                }
                Constant::Expr { op: erase_op(cx, *op), operands: erased }
            }
            Constant::Asm(asm) => Constant::Asm(Box::new(InlineAsm { signature: erase(cx, asm.signature), ..**asm })),
            other => other.clone(),
        };
        *self.known[id].insert(cx.constant(erase(cx, cx.const_type(id)), constant))
    }

    fn erase_value(&mut self, value: Value) -> Value {
        value.as_const().map_or(value, |id| self.erase(id).into())
    }
}

/// The writer declares arrays with typed pointers, which an untyped access chain takes as they are.
fn is_array_variable(cx: &Context, address: ConstId) -> bool {
    let holds_array = cx.pointee(cx.const_type(address)).is_some_and(|held| matches!(cx[held], Type::Array { .. }));
    holds_array && matches!(cx[address], Constant::Global(_))
}

fn erase_op(cx: &Context, op: Op) -> Op {
    match op {
        Op::Alloca { allocated, align } => Op::Alloca { allocated: erase(cx, allocated), align },
        Op::Gep { source, in_bounds } => Op::Gep { source: erase(cx, source), in_bounds },
        _ => op,
    }
}

/// Gives the untyped instruction to those that have one, and notes the pointees of those that keep them.
fn restate(module: &Module, builder: &mut Builder, id: InstId) -> Rewrite {
    let (cx, mut operands) = (builder.cx, builder.body[id].operands.clone());
    let Op::Spirv { op, .. } = builder.body[id].op else { return Rewrite::Keep };
    let types: Vec<TypeId> = operands.iter().map(|&operand| erase_inside(cx, builder.type_of(operand))).collect();
    let pointee = types.first().and_then(|&first| cx.pointee(first));
    let new = match (pointee, &mut operands[..]) {
        (Some(element), [_, count]) if op == OpenclStd100Op::prefetch.into() => {
            let size = module.layout().size(element);
            *count = match cx.as_int(*count) {
                Some(number) => cx.int(builder.type_of(*count), number.wrapping_mul(size)).into(),
                None => builder.binary_imm(BinaryOp::Mul, *count, size as i64),
            };
            Op::spirv(Code::UntypedPrefetchKHR)
        }
        (Some(base), _) if op == Code::AccessChain.into() => {
            operands.insert(0, Value::Type(base));
            Op::spirv(Code::UntypedAccessChainKHR)
        }
        _ => {
            let keeps = NEED_POINTEES.iter().any(|&code| op == code.into());
            Op::Spirv { op, signature: keeps.then(|| cx.function_type(erase_inside(cx, builder.body[id].ty), &types)) }
        }
    };
    (builder.body[id].op, builder.body[id].operands) = (new, operands);
    Rewrite::Keep
}

fn erase_in_body(module: &Module, body: &mut Body, params: &[TypeId]) {
    let cx = module.cx;
    body.params = params.to_vec();
    body.for_each_mut(|_, inst| (inst.op, inst.ty) = (erase_op(cx, inst.op), erase(cx, inst.ty)));
    cast_typed_parameters(cx, body);
    let mut rewriter = Rewriter::new(cx, body);
    while let Some(id) = rewriter.next(|inst| matches!(inst.op, Op::Call { .. } | Op::Spirv { signature: Some(_), .. }))
    {
        let outcome = cast_typed_operands(module, &mut rewriter.builder, id);
        rewriter.apply(id, outcome);
    }
    rewriter.finish();
}

fn cast_typed_parameters(cx: &Context, body: &mut Body) {
    let entry = body.entry();
    for (index, ty) in (0..).zip(body.params.clone()).filter(|&(_, ty)| erase(cx, ty) != ty) {
        let cast = body.insts.push(Inst::new(Op::Cast(CastOp::Bitcast), erase(cx, ty), &[Value::Param(index)]));
        let mut is_used = false;
        body.for_each_mut(|_, inst| {
            for operand in
                inst.operands.iter_mut().filter(|operand| **operand == Value::Param(index) && !inst.op.is_debug())
            {
                (*operand, is_used) = (cast.into(), true);
            }
        });
        let after_variables = body[entry]
            .insts
            .iter()
            .rposition(|&id| matches!(body[id].op, Op::Alloca { .. }))
            .map_or(0, |last| last + 1);
        if is_used {
            body[entry].insts.insert(after_variables, cast);
        }
    }
}

fn cast_typed_operands(module: &Module, builder: &mut Builder, id: InstId) -> Rewrite {
    let (cx, mut inst) = (builder.cx, builder.body[id].clone());
    let callee = module.callee(&inst);
    let (ty, first) = match &mut inst.op {
        Op::Call { signature, attributes, .. } => {
            *signature =
                callee.map_or_else(|| passing(cx, *signature, *attributes), |callee| module.functions[callee].ty);
            (*signature, 1)
        }
        Op::Spirv { signature: Some(signature), .. } => (*signature, 0),
        _ => return Rewrite::Keep,
    };
    let Some(signature) = cx.signature(ty) else { return Rewrite::Keep };
    if first == 1 && callee.is_none() && ty != erase(cx, ty) {
        let space = cx.address_space(builder.type_of(inst.operands[0])).unwrap_or_default();
        inst.operands[0] = builder.cast(CastOp::Bitcast, inst.operands[0], cx.pointer_to(ty, space));
    }
    for (operand, &param) in
        inst.operands[first..].iter_mut().zip(&signature.params).filter(|(_, param)| cx.is_pointer(**param))
    {
        *operand = builder.cast(CastOp::Bitcast, *operand, param);
    }
    if cx.is_pointer(inst.ty) && inst.ty != signature.result {
        let untyped = std::mem::replace(&mut inst.ty, signature.result);
        let typed = builder.insert(inst);
        return Rewrite::Replace(builder.cast(CastOp::Bitcast, typed, untyped));
    }
    builder.body[id] = inst;
    Rewrite::Keep
}
