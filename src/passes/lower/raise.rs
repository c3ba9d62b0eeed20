//! The way back: SPIR-V instructions and helper functions that stand for LLVM's intrinsics.

use spirv::Op as Opcode;

use super::emitter::{call_intrinsic, declare_intrinsic, implementation_name, overloaded_name};
use crate::error::{Result, bail};
use crate::ir::*;
use crate::options::Options;
use crate::passes::rewrite_special;

/// Instructions that are one intrinsic, overloaded on the result, with this many operands of the result's type.
const SAME_TYPED: [(Opcode, &str, usize, Scalar); 4] = [
    (Opcode::FmaKHR, "llvm.fma", 3, Scalar::Float),
    (Opcode::ArithmeticFenceEXT, "llvm.arithmetic.fence", 1, Scalar::Float),
    (Opcode::BitReverse, "llvm.bitreverse", 1, Scalar::Int),
    (Opcode::ExpectKHR, "llvm.expect", 2, Scalar::Int),
];

/// Instructions that the SPIR-V reader translates itself, and so are only met straight after lowering.
const ORDINARY: [Opcode; 4] =
    [Opcode::Variable, Opcode::VectorExtractDynamic, Opcode::CompositeConstruct, Opcode::IAddCarry];

const OTHERS: [Opcode; 6] = [
    Opcode::AssumeTrueKHR,
    Opcode::SaveMemoryINTEL,
    Opcode::RestoreMemoryINTEL,
    Opcode::VariableLengthArrayINTEL,
    Opcode::MaskedGatherINTEL,
    Opcode::MaskedScatterINTEL,
];

#[derive(Clone, Copy)]
enum Scalar {
    Int,
    Float,
}

pub fn raise(module: &mut Module, _: &Options) -> Result<()> {
    let mut helpers = SideTable::<FunctionId, Option<String>>::default();
    for (id, function) in module.functions.iter().filter(|(_, function)| !function.is_kernel()) {
        if let Some(intrinsic) = intrinsic_of_helper(module.cx, function) {
            helpers[id] = Some(intrinsic);
        }
    }
    let wanted = |module: &Module, inst: &Inst| match inst.op {
        Op::Spirv { op, .. } => {
            SAME_TYPED.iter().map(|row| row.0).chain(OTHERS).chain(ORDINARY).any(|opcode| op == opcode.into())
        }
        _ => !helpers.is_empty() && module.callee(inst).is_some_and(|callee| helpers[callee].is_some()),
    };
    let mut declared = SideTable::<FunctionId, Option<FunctionId>>::default();
    rewrite_special(module, wanted, |module, builder, id| {
        let inst = builder.body[id].clone();
        match module.callee(&inst).and_then(|helper| Some((helper, helpers[helper].as_deref()?))) {
            Some((helper, intrinsic)) => Ok(raise_call(module, builder, &inst, intrinsic, &mut declared[helper])),
            None if ORDINARY.iter().any(|&opcode| is(&inst, opcode)) => Ok(raise_ordinary(builder, &inst)),
            None => raise_instruction(module, builder, &inst).map(Rewrite::Replace),
        }
    })?;
    if !helpers.is_empty() {
        remove_unused(module, &helpers);
    }
    Ok(())
}

/// The part of [`raise`] that brings back no intrinsic, for an output that has none.
pub fn raise_ordinary_instructions(module: &mut Module) -> Result<()> {
    let wanted = |_: &Module, inst: &Inst| ORDINARY.iter().any(|&opcode| is(inst, opcode));
    rewrite_special(module, wanted, |_, builder, id| Ok(raise_ordinary(builder, &builder.body[id].clone())))
}

/// The intrinsic that a function stands for, if it has both the name and the signature of its helper.
fn intrinsic_of_helper(cx: &Context, function: &Function) -> Option<String> {
    let name =
        Some(cx.name_text(function.name).trim_end_matches(".volatile")).filter(|name| name.starts_with("spirv."))?;
    let Signature { result, ref params, .. } = *function.signature(cx);
    let first = *params.first()?;
    let all_ints = cx.int_bits(first).is_some() && params.iter().all(|&param| param == first);
    let checked = [first, cx.with_scalar(first, TypeId::BOOL)];
    let (stem, overloads) = match params[..] {
        [_] if all_ints && result == first && cx.int_bits(first)?.is_multiple_of(16) => ("bswap", vec![first]),
        [_, _] if all_ints && cx.fields(result) == Some(&checked) => ("umul.with.overflow", vec![first]),
        [_, _, _] if all_ints && result == first => (if name.contains("fshl") { "fshl" } else { "fshr" }, vec![first]),
        [_, TypeId::I8, length @ (TypeId::I32 | TypeId::I64), TypeId::BOOL]
            if cx.is_pointer(first) && result == TypeId::VOID =>
        {
            ("memset", vec![first, length])
        }
        _ => return None,
    };
    let intrinsic = cx.intrinsic_name(&format!("llvm.{stem}"), &overloads);
    (name == implementation_name(&intrinsic)).then_some(intrinsic)
}

/// `declared` keeps the intrinsic's declaration from one call of a helper to the next.
fn raise_call(
    module: &mut Module,
    builder: &mut Builder,
    call: &Inst,
    intrinsic: &str,
    declared: &mut Option<FunctionId>,
) -> Rewrite {
    let (cx, arguments) = (builder.cx, call.arguments());
    // The last argument of `llvm.memset` must be a literal.
    if arguments.get(3).is_some_and(|&volatile| cx.as_int(volatile).is_none()) {
        return Rewrite::Keep;
    }
    let result = cx.fields(call.ty).map_or(call.ty, |fields| cx.tuple_type(fields));
    let callee = *declared.get_or_insert_with(|| declare_intrinsic(module, builder, intrinsic, result, arguments));
    let value = builder.call(module, callee, arguments);
    if result == call.ty {
        return Rewrite::Replace(value);
    }
    let members = [0, 1].map(|index| builder.extract(value, index));
    Rewrite::Replace(builder.compose(call.ty, &members))
}

fn remove_unused(module: &mut Module, helpers: &SideTable<FunctionId, Option<String>>) {
    let is_used = module.used_functions();
    for id in module.functions.ids().into_iter().filter(|&id| helpers[id].is_some() && !is_used[id]) {
        module.functions.remove(id);
    }
}

fn is(inst: &Inst, opcode: Opcode) -> bool {
    matches!(inst.op, Op::Spirv { op, .. } if op == opcode.into())
}

fn decorated_alignment(inst: &Inst) -> Option<u32> {
    let alignment =
        inst.decorations().iter().find(|decoration| decoration.kind == spirv::Decoration::Alignment as u32)?;
    alignment.literal(0).filter(|bytes| bytes.is_power_of_two())
}

fn raise_ordinary(builder: &mut Builder, inst: &Inst) -> Rewrite {
    let cx = builder.cx;
    Rewrite::Replace(match inst.operands[..] {
        [_, contents] if is(inst, Opcode::Variable) => {
            let align = decorated_alignment(inst).unwrap_or(0);
            let variable = builder.emit(Op::Alloca { allocated: builder.type_of(contents), align }, inst.ty, &[]);
            builder.store(contents, variable, align);
            variable
        }
        [vector, _] if is(inst, Opcode::VectorExtractDynamic) && cx.lanes(builder.type_of(vector)).is_some() => {
            builder.emit(Op::ExtractElement, inst.ty, &inst.operands)
        }
        [_, _] if is(inst, Opcode::CompositeConstruct) && cx.fields(inst.ty).is_some() => {
            builder.compose(inst.ty, &inst.operands)
        }
        [left, right] if is(inst, Opcode::IAddCarry) && cx.fields(inst.ty).is_some() => {
            let sum = builder.binary(BinaryOp::Add, left, right);
            let wrapped = builder.icmp(IntPredicate::Ult, sum, left);
            let carry = builder.cast(CastOp::ZExt, wrapped, builder.type_of(sum));
            builder.compose(inst.ty, &[sum, carry])
        }
        _ => return Rewrite::Keep,
    })
}

fn raise_instruction(module: &mut Module, builder: &mut Builder, inst: &Inst) -> Result<Value> {
    let (cx, ty, operands) = (builder.cx, inst.ty, &inst.operands[..]);
    let is = |opcode| is(inst, opcode);
    let types: Vec<TypeId> = operands.iter().map(|&operand| builder.type_of(operand)).collect();
    let is_stack = |ty: TypeId| cx.is_pointer(ty) && cx.address_space(ty) == Some(AddressSpace::PRIVATE);
    let name = match (SAME_TYPED.iter().find(|row| is(row.0)), &types[..]) {
        (Some(&(_, stem, count, scalar)), _) if scalar.describes(cx, ty) && types == vec![ty; count] => {
            overloaded_name(builder, stem, &operands[..1])
        }
        (_, [TypeId::BOOL]) if is(Opcode::AssumeTrueKHR) => "llvm.assume".to_owned(),
        (_, []) if is(Opcode::SaveMemoryINTEL) && is_stack(ty) => "llvm.stacksave.p0".to_owned(),
        (_, &[saved]) if is(Opcode::RestoreMemoryINTEL) && is_stack(saved) => "llvm.stackrestore.p0".to_owned(),
        (_, &[count]) if is(Opcode::VariableLengthArrayINTEL) && is_stack(ty) && matches!(cx[count], Type::Int(_)) => {
            let allocated = cx.pointee(ty).unwrap_or(TypeId::I8);
            let align = decorated_alignment(inst).unwrap_or(module.layout().align(allocated) as u32);
            return Ok(builder.emit(Op::Alloca { allocated, align }, ty, operands));
        }
        _ if is(Opcode::MaskedGatherINTEL) || is(Opcode::MaskedScatterINTEL) => {
            return raise_masked(module, builder, inst);
        }
        _ => bail!(InvalidModule, "the instruction's operands have the wrong types"),
    };
    Ok(call_intrinsic(module, builder, &name, ty, operands, &[]))
}

fn raise_masked(module: &mut Module, builder: &mut Builder, inst: &Inst) -> Result<Value> {
    let cx = builder.cx;
    let (stem, data, pointers, mask, align) = match inst.operands[..] {
        [pointers, Value::Literal(align), mask, fill] => {
            // The specification has a scalar here, and the Khronos translator writes a vector.
            let lanes = cx.lanes(inst.ty).filter(|_| builder.type_of(fill) == cx.scalar(inst.ty));
            ("gather", lanes.map_or(fill, |lanes| builder.splat(fill, lanes)), pointers, mask, align)
        }
        [values, pointers, Value::Literal(align), mask] => ("scatter", values, pointers, mask, align),
        _ => bail!(InvalidModule, "a masked access has the wrong operands"),
    };
    let [data_type, pointers_type, mask_type] = [data, pointers, mask].map(|value| builder.type_of(value));
    let is_consistent = cx.lanes(data_type).is_some()
        && cx.lanes(data_type) == cx.lanes(pointers_type)
        && cx.address_space(pointers_type).is_some()
        && mask_type == cx.with_scalar(data_type, TypeId::BOOL)
        && [TypeId::VOID, data_type].contains(&inst.ty)
        && (align == 0 || align.is_power_of_two());
    if !is_consistent {
        bail!(InvalidModule, "the vectors of a masked access do not match");
    }
    let name = overloaded_name(builder, &format!("llvm.masked.{stem}"), &[data, pointers]);
    // The form with the alignment as an operand is the one that every LLVM reads.
    let align = cx.i32(align.max(1)).into();
    let arguments = if inst.ty == TypeId::VOID { [data, pointers, align, mask] } else { [pointers, align, mask, data] };
    Ok(call_intrinsic(module, builder, &name, inst.ty, &arguments, &[]))
}

impl Scalar {
    fn describes(self, cx: &Context, ty: TypeId) -> bool {
        match self {
            Self::Int => cx.int_bits(ty).is_some(),
            Self::Float => cx.float_kind(ty).is_some(),
        }
    }
}
