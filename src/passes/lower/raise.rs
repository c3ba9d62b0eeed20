//! The way back: SPIR-V instructions and helper functions that stand for LLVM's intrinsics.

use spirv::Op as Opcode;

use super::emitter::IMPLEMENTATION_PREFIX;
use crate::error::{Result, bail};
use crate::ir::*;
use crate::options::Options;
use crate::passes::rewrite_special;

/// Instructions that are one intrinsic with the same operands.
const INTRINSICS: [(Opcode, Intrinsic); 7] = [
    (Opcode::FmaKHR, Intrinsic::Fma),
    (Opcode::ArithmeticFenceEXT, Intrinsic::ArithmeticFence),
    (Opcode::BitReverse, Intrinsic::BitReverse),
    (Opcode::ExpectKHR, Intrinsic::Expect),
    (Opcode::AssumeTrueKHR, Intrinsic::Assume),
    (Opcode::SaveMemoryINTEL, Intrinsic::StackSave),
    (Opcode::RestoreMemoryINTEL, Intrinsic::StackRestore),
];

/// Instructions that the SPIR-V reader translates itself, and so are only met straight after lowering.
const ORDINARY: [Opcode; 4] =
    [Opcode::Variable, Opcode::VectorExtractDynamic, Opcode::CompositeConstruct, Opcode::IAddCarry];

const OTHERS: [Opcode; 3] = [Opcode::VariableLengthArrayINTEL, Opcode::MaskedGatherINTEL, Opcode::MaskedScatterINTEL];

pub fn raise(module: &mut Module, _: &Options) -> Result<()> {
    let mut helpers = SideTable::<FunctionId, Option<Intrinsic>>::default();
    for (id, function) in module.functions.iter().filter(|(_, function)| !function.is_kernel()) {
        if let Some(intrinsic) = intrinsic_of_helper(module.cx, function) {
            helpers[id] = Some(intrinsic);
        }
    }
    let wanted = |module: &Module, inst: &Inst| match inst.op {
        Op::Spirv { op, .. } => {
            INTRINSICS.iter().map(|row| row.0).chain(OTHERS).chain(ORDINARY).any(|opcode| op == opcode.into())
        }
        _ => !helpers.is_empty() && module.callee(inst).is_some_and(|callee| helpers[callee].is_some()),
    };
    rewrite_special(module, wanted, |module, builder, id| {
        let inst = builder.body[id].clone();
        match module.callee(&inst).and_then(|helper| helpers[helper]) {
            Some(intrinsic) => Ok(raise_call(module, builder, &inst, intrinsic)),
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
fn intrinsic_of_helper(cx: &Context, function: &Function) -> Option<Intrinsic> {
    use Intrinsic::*;
    let name = cx.name_text(function.name).trim_end_matches(".volatile");
    let name = [IMPLEMENTATION_PREFIX, "spirv."].into_iter().find_map(|prefix| name.strip_prefix(prefix))?;
    let swaps_pairs = cx.int_bits(function.signature(cx).result).is_some_and(|bits| bits.is_multiple_of(16));
    [Bswap, UmulWithOverflow, Fshl, Fshr, Memset].into_iter().find(|&intrinsic| {
        intrinsic.check_signature(cx, function.ty).is_ok()
            && (intrinsic != Bswap || swaps_pairs)
            && name == intrinsic.symbol(cx, function.ty).replace('.', "_")
    })
}

fn raise_call(module: &mut Module, builder: &mut Builder, call: &Inst, intrinsic: Intrinsic) -> Rewrite {
    let (cx, arguments) = (builder.cx, call.arguments());
    // The last argument of `llvm.memset` must be a literal.
    if arguments.get(3).is_some_and(|&volatile| cx.as_int(volatile).is_none()) {
        return Rewrite::Keep;
    }
    let result = cx.fields(call.ty).map_or(call.ty, |fields| cx.literal_struct(fields));
    let value = builder.call_intrinsic(module, intrinsic, result, arguments);
    if result == call.ty {
        return Rewrite::Become(value);
    }
    let members = [0, 1].map(|index| builder.extract(value, index));
    Rewrite::Replace(builder.compose(call.ty, &members))
}

fn remove_unused(module: &mut Module, helpers: &SideTable<FunctionId, Option<Intrinsic>>) {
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
    let fits = |intrinsic: Intrinsic| {
        intrinsic.check_signature(cx, cx.function_type(ty, &types)).is_ok()
            && types.iter().chain([&ty]).all(|&each| !cx.is_pointer(each) || is_stack(each))
    };
    match (INTRINSICS.iter().find(|row| is(row.0)), &types[..]) {
        (Some(&(_, intrinsic)), _) if fits(intrinsic) => Ok(builder.call_intrinsic(module, intrinsic, ty, operands)),
        (_, &[count]) if is(Opcode::VariableLengthArrayINTEL) && is_stack(ty) && matches!(cx[count], Type::Int(_)) => {
            let allocated = cx.pointee(ty).unwrap_or(TypeId::I8);
            let align = decorated_alignment(inst).unwrap_or(module.layout().align(allocated) as u32);
            Ok(builder.emit(Op::Alloca { allocated, align }, ty, operands))
        }
        _ if is(Opcode::MaskedGatherINTEL) || is(Opcode::MaskedScatterINTEL) => raise_masked(module, builder, inst),
        _ => bail!(InvalidModule, "the instruction's operands have the wrong types"),
    }
}

fn raise_masked(module: &mut Module, builder: &mut Builder, inst: &Inst) -> Result<Value> {
    let cx = builder.cx;
    let (intrinsic, arguments, alignments) = match inst.operands[..] {
        [pointers, Value::Literal(align), mask, fill] => {
            // The specification has a scalar here, and the Khronos translator writes a vector.
            let lanes = cx.lanes(inst.ty).filter(|_| builder.type_of(fill) == cx.scalar(inst.ty));
            let fill = lanes.map_or(fill, |lanes| builder.splat(fill, lanes));
            (Intrinsic::MaskedGather, [pointers, mask, fill], [align, 0])
        }
        [values, pointers, Value::Literal(align), mask] => {
            (Intrinsic::MaskedScatter, [values, pointers, mask], [0, align])
        }
        _ => bail!(InvalidModule, "a masked access has the wrong operands"),
    };
    let ty = cx.function_type(inst.ty, &arguments.map(|argument| builder.type_of(argument)));
    if intrinsic.check_signature(cx, ty).is_err() || alignments.iter().any(|align| align.count_ones() > 1) {
        bail!(InvalidModule, "the vectors of a masked access do not match");
    }
    let call = builder.call_intrinsic(module, intrinsic, inst.ty, &arguments);
    builder.align_arguments(call, &alignments);
    Ok(call)
}
