//! `SPV_KHR_untyped_pointers`: takes the pointees away, except where they are all that says how much memory is meant.

use spirv::{Op as Code, OpenclStd100Op};

use crate::error::{Result, bail};
use crate::grammar::ExtInstSet;
use crate::ir::*;
use crate::mapping::extensions::untyped_pointers::stays_typed;
use crate::options::Options;
use crate::passes::rewrite_module;

/// The instructions that keep typed pointers, beside `vloadn` and its family.
const NEED_POINTEES: [Code; 5] = [
    Code::Variable,
    Code::GroupAsyncCopy,
    Code::VariableLengthArrayINTEL,
    Code::SubgroupBlockReadINTEL,
    Code::SubgroupBlockWriteINTEL,
];

const ACCESS_CHAINS: [Code; 4] = [
    Code::UntypedAccessChainKHR,
    Code::UntypedInBoundsAccessChainKHR,
    Code::UntypedPtrAccessChainKHR,
    Code::UntypedInBoundsPtrAccessChainKHR,
];

pub fn erase_pointees(module: &mut Module) -> Result<()> {
    let cx = module.cx;
    rewrite_module(
        module,
        |_, inst| matches!(inst.op, Op::Spirv { .. }),
        |module, builder, id| Ok(use_untyped_instruction(module, builder, id)),
    )?;
    cx.map_struct_fields(|_, field| erase(cx, field));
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
    let points_to_data = |ty| cx.pointee(ty).is_some_and(|pointee| cx.signature(pointee).is_none());
    cx.map_type(ty, &mut |ty| points_to_data(ty).then(|| cx.without_pointee(ty)))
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
                    && is_typed_variable(cx, base)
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

/// An untyped access chain takes the typed pointer of such a variable as it is.
fn is_typed_variable(cx: &Context, address: ConstId) -> bool {
    cx.pointee(cx.const_type(address)).is_some_and(|held| stays_typed(cx, held))
        && matches!(cx[address], Constant::Global(_))
}

fn erase_op(cx: &Context, op: Op) -> Op {
    match op {
        Op::Alloca { allocated, align } => Op::Alloca { allocated: erase(cx, allocated), align },
        Op::Gep { source, in_bounds } => Op::Gep { source: erase(cx, source), in_bounds },
        _ => op,
    }
}

/// Gives the untyped instruction to those that have one, and notes the pointees of those that keep them.
fn use_untyped_instruction(module: &Module, builder: &mut Builder, id: InstId) -> Rewrite {
    let (cx, mut operands) = (builder.cx, builder.body[id].operands.clone());
    let Op::Spirv { op, .. } = builder.body[id].op else { return Rewrite::Keep };
    let types: Vec<TypeId> = operands.iter().map(|&operand| erase_inside(cx, builder.type_of(operand))).collect();
    let pointee = types.first().and_then(|&first| cx.pointee(first));
    // The call of an untyped access chain cannot pass the type that it steps through.
    if let Some(base) = pointee.filter(|_| ACCESS_CHAINS.iter().any(|&chain| op == chain.into())) {
        let ty = builder.body[id].ty;
        return Rewrite::Replace(builder.spirv(op, ty, &[&[Value::Type(base)], &operands[..]].concat()));
    }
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
            let keeps = matches!(op, SpirvOp::OpenCl(number) if is_vector_load_or_store(number))
                || NEED_POINTEES.iter().any(|&code| op == code.into());
            Op::Spirv { op, signature: keeps.then(|| cx.function_type(erase_inside(cx, builder.body[id].ty), &types)) }
        }
    };
    (builder.body[id].op, builder.body[id].operands) = (new, operands);
    Rewrite::Keep
}

fn is_vector_load_or_store(number: u16) -> bool {
    let name = ExtInstSet::OpenClStd.instruction(number.into()).map_or("", |instruction| instruction.name);
    name.starts_with("vload") || name.starts_with("vstore")
}

fn erase_in_body(module: &Module, body: &mut Body, params: &[TypeId]) {
    let cx = module.cx;
    body.params = params.to_vec();
    // In this order, each definition comes before its uses outside phis.
    for id in body.iter().map(|(id, _)| id).collect::<Vec<_>>() {
        let keeps_pointee = match body[id].op {
            Op::Alloca { allocated, .. } => stays_typed(cx, allocated),
            Op::Cast(CastOp::AddrSpaceCast) => is_typed(cx, body.type_of(cx, body[id].operands[0])),
            op => matches!(op, Op::Spirv { signature: Some(_), .. }),
        };
        let inst = &mut body[id];
        (inst.op, inst.ty) =
            (erase_op(cx, inst.op), if keeps_pointee { erase_inside(cx, inst.ty) } else { erase(cx, inst.ty) });
    }
    cast_incoming_values(cx, body);
    let mut rewriter = Rewriter::new(cx, body);
    while let Some(id) = rewriter.next(|inst| inst.op != Op::Phi && !inst.op.is_debug()) {
        cast_operands(module, &mut rewriter.builder, id);
        rewriter.apply(id, Rewrite::Keep);
    }
    rewriter.finish();
}

/// Whether a type is a pointer that has kept its pointee.
fn is_typed(cx: &Context, ty: TypeId) -> bool {
    cx.pointee(ty).is_some_and(|pointee| cx.signature(pointee).is_none())
}

fn cast_incoming_values(cx: &Context, body: &mut Body) {
    let phis: Vec<InstId> = body.layout.iter().flat_map(|&block| body.phis(block)).collect();
    for phi in phis {
        for (index, (value, source)) in body[phi].incoming().enumerate().collect::<Vec<_>>() {
            if is_typed(cx, body.type_of(cx, value)) {
                let cast = body.insts.push(Inst::new(Op::Cast(CastOp::Bitcast), body[phi].ty, &[value]));
                let terminator = body[source].insts.len() - 1;
                body[source].insts.insert(terminator, cast);
                body[phi].operands[2 * index] = cast.into();
            }
        }
    }
}

/// Gives each pointer operand the type that the instruction needs, where any will not do.
fn cast_operands(module: &Module, builder: &mut Builder, id: InstId) {
    let (cx, callee) = (builder.cx, module.callee(&builder.body[id]));
    let own_type = builder.body[id].ty;
    if let Op::Call { signature, attributes, .. } = &mut builder.body[id].op {
        *signature = callee.map_or_else(|| passing(cx, *signature, *attributes), |callee| module.functions[callee].ty);
    }
    let param = |signature, index: usize| cx.signature(signature)?.params.get(index).copied();
    for index in 0..builder.body[id].operands.len() {
        let operand = builder.body[id].operands[index];
        let Type::Pointer { space, .. } = cx[builder.type_of(operand)] else { continue };
        let variable = typed_variable(module, operand);
        let needed = match (builder.body[id].op, index) {
            (Op::Gep { .. }, 0) => variable,
            (Op::Load { .. }, 0) => variable.filter(|&address| cx.pointee(address) == Some(own_type)),
            (Op::Store { .. }, 1) | (Op::Cast(_), _) => None,
            (Op::Spirv { signature, .. }, _) => signature.and_then(|signature| param(signature, index)),
            (Op::Call { .. }, _) if callee.is_some_and(|callee| takes_any_pointer(&module.functions[callee])) => None,
            (Op::Call { signature, .. }, 0) => callee.is_none().then(|| cx.pointer_to(signature, space)),
            (Op::Call { signature, .. }, _) => param(signature, index - 1),
            _ => Some(erase(cx, builder.type_of(operand))),
        };
        builder.body[id].operands[index] = match (needed, operand.as_const().map(|id| &cx[id])) {
            (None, _) | (_, Some(Constant::Asm(_))) => operand,
            (Some(ty), Some(address @ Constant::Global(_))) => cx.constant(ty, address.clone()).into(),
            (Some(ty), _) => builder.cast(CastOp::Bitcast, operand, ty),
        };
    }
}

fn takes_any_pointer(callee: &Function) -> bool {
    callee.intrinsic.is_some_and(|intrinsic| intrinsic == Intrinsic::Memcpy || intrinsic.is_lifetime_marker())
}

/// The type of a global variable's own address, if that has a pointee.
fn typed_variable(module: &Module, value: Value) -> Option<TypeId> {
    let Constant::Global(id) = module.cx[value.as_const()?] else { return None };
    stays_typed(module.cx, module.globals[id].ty).then(|| module.cx.const_type(module.global_address(id)))
}

/// Gives the instructions that only untyped pointers have the forms of their typed counterparts.
pub fn raise(module: &mut Module, _: &Options) -> Result<()> {
    if !module.spirv.capabilities.contains(&(spirv::Capability::UntypedPointersKHR as u32)) {
        return Ok(());
    }
    rewrite_module(
        module,
        |_, inst| matches!(inst.op, Op::Spirv { .. }),
        |_, builder, id| {
            let (cx, inst) = (builder.cx, builder.body[id].clone());
            let is = |code: Code| inst.op == Op::spirv(code);
            let is_untyped = inst.operands.first().is_some_and(|&first| cx.pointee(builder.type_of(first)).is_none());
            let mut pointing = |pointer: Value, pointee| match cx[builder.type_of(pointer)] {
                Type::Pointer { space, .. } => builder.cast(CastOp::Bitcast, pointer, cx.pointer_to(pointee, space)),
                _ => pointer,
            };
            let (op, operands): (Op, Operands) = match inst.operands[..] {
                // The further operands of a prefetch are hints that OpenCL C has no place for.
                [pointer, bytes, ..] if is(Code::UntypedPrefetchKHR) => {
                    let pointer = if is_untyped { pointer } else { pointing(pointer, TypeId::I8) };
                    (Op::spirv(OpenclStd100Op::prefetch), Operands::from_slice(&[pointer, bytes]))
                }
                [scope, target, source, size, count, stride, event, ..] if is(Code::UntypedGroupAsyncCopyKHR) => {
                    let element = match cx.as_int(size) {
                        Some(bytes @ (1 | 2 | 4 | 8)) => cx.int_type(8 * bytes as u32),
                        Some(bytes @ (16 | 32 | 64 | 128)) => cx.vector_type(TypeId::I64, bytes as u32 / 8),
                        _ => bail!(
                            InvalidInstruction,
                            "OpenCL C copies only elements of a constant size that is a power of two"
                        ),
                    };
                    let operands = [scope, pointing(target, element), pointing(source, element), count, stride, event];
                    (Op::spirv(Code::GroupAsyncCopy), Operands::from_slice(&operands))
                }
                [Value::Type(indexed), base, ref indices @ ..] if is(Code::UntypedAccessChainKHR) => {
                    (inst.op, std::iter::once(pointing(base, indexed)).chain(indices.iter().copied()).collect())
                }
                _ => return Ok(Rewrite::Keep),
            };
            (builder.body[id].op, builder.body[id].operands) = (op, operands);
            Ok(Rewrite::Keep)
        },
    )
}
