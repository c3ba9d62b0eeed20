//! What the pointer operands of an instruction must point to.

use spirv::{Op, OpenclStd100Op as Std};

use super::callee::{Callee, CalleeKind};
use crate::grammar::{self, Class, vendor};
use crate::ir::{Builder, Constant, Context, SpirvOp, Type, TypeId, Value};
use crate::mapping::builtins::Operand;
use crate::mapping::mangling::Spelling;
use crate::mapping::opaque_types::{DEVICE_EVENT, EVENT};

/// The call that an instruction replaces.
pub struct Call<'a> {
    pub builder: &'a Builder<'a, 'a>,
    pub callee: &'a Callee,
    pub args: &'a [Value],
}

/// The signature of an `Op::Spirv`; `None` if it takes no pointer.
pub fn signature(call: &Call, op: SpirvOp, result: TypeId, operands: &[Value]) -> Option<TypeId> {
    let cx = call.builder.cx;
    let first_pointer = operands.iter().position(|&operand| cx.is_pointer(call.builder.type_of(operand)))?;
    let types: Vec<TypeId> = operands.iter().map(|&operand| call.builder.type_of(operand)).collect();
    let params: Vec<TypeId> = (types.iter().enumerate())
        .map(|(index, &ty)| match cx[ty] {
            Type::Pointer { space, .. } => {
                let pointee = specified(cx, op, result, &types, index).or_else(|| declared(call, op, operands, index));
                cx.intern_type(Type::Pointer { space, pointee })
            }
            _ => ty,
        })
        .collect();
    let keeps_pointee = [Op::GenericCastToPtrExplicit, Op::GenericCastToPtr, Op::PtrCastToGeneric].map(SpirvOp::from);
    let result = match cx[result] {
        Type::Pointer { space, .. } if keeps_pointee.contains(&op) => {
            cx.intern_type(Type::Pointer { space, pointee: cx.pointee(params[first_pointer]) })
        }
        _ => result,
    };
    Some(cx.function_type(result, &params))
}

/// The pointee that the specification derives from the types of the result and of the other operands.
pub fn specified(cx: &Context, op: SpirvOp, result: TypeId, types: &[TypeId], index: usize) -> Option<TypeId> {
    let opaque = |name| Some(cx.target_type(name, &[], &[]));
    match op {
        SpirvOp::OpenCl(number) => match Std::from_u32(number.into())? {
            Std::fract | Std::modf | Std::sincos => Some(result),
            Std::frexp | Std::remquo | Std::lgamma_r => Some(cx.with_scalar(result, TypeId::I32)),
            Std::vloadn => Some(cx.scalar(result)),
            Std::vstoren => Some(cx.scalar(types[0])),
            Std::printf => Some(TypeId::I8),
            Std::prefetch => None,
            _ => Some(TypeId::F16),
        },
        SpirvOp::Core(opcode) if opcode == vendor::Op::PredicatedLoadINTEL as u16 => Some(result),
        SpirvOp::Core(opcode) if opcode == vendor::Op::PredicatedStoreINTEL as u16 => types.get(1).copied(),
        SpirvOp::Core(opcode) => match (Op::from_u32(opcode.into())?, index) {
            (Op::AtomicFlagTestAndSet | Op::AtomicFlagClear, 0) => Some(TypeId::I32),
            (Op::AtomicStore, 0) => types.last().copied(),
            (Op::Load, 0) => Some(result),
            (_, 0) if grammar::class(opcode.into()) == Class::Atomic => Some(result),
            (Op::Store, 0) => types.get(1).copied(),
            (Op::SubgroupBlockReadINTEL, _) => Some(cx.scalar(result)),
            (Op::SubgroupBlockWriteINTEL, _) => Some(cx.scalar(*types.last()?)),
            (Op::GroupWaitEvents, _) => opaque(EVENT),
            (Op::EnqueueMarker, _) | (Op::EnqueueKernel, 4 | 5) => opaque(DEVICE_EVENT),
            (Op::EnqueueKernel, 7)
            | (Op::GetKernelNDrangeSubGroupCount | Op::GetKernelNDrangeMaxSubGroupSize, 2)
            | (Op::GetKernelWorkGroupSize | Op::GetKernelPreferredWorkGroupSizeMultiple, 1) => Some(TypeId::I8),
            _ => None,
        },
    }
}

/// The pointee that the function's row or its mangled name gives the argument behind an operand.
fn declared(call: &Call, op: SpirvOp, operands: &[Value], index: usize) -> Option<TypeId> {
    if let CalleeKind::OpenCl(row, _) = call.callee.kind
        && matches!(row.operands.get(index), Some(Operand::Argument(spelling)) if spelling.contains(Spelling::VOID))
    {
        return Some(TypeId::I8);
    }
    if operands[index].as_const().is_some_and(|id| matches!(call.builder.cx[id], Constant::Function(_))) {
        return None;
    }
    // Both sides of a copy have one type, even where no name says which.
    if op == Op::GroupAsyncCopy.into() {
        return mangled(call, usize::from(matches!(call.callee.kind, CalleeKind::Friendly(_)))).or(Some(TypeId::I8));
    }
    if op == Op::GenericCastToPtrExplicit.into() {
        return mangled(call, 0).or(Some(TypeId::I8));
    }
    // An access chain indexes whatever its base holds.
    if op == Op::AccessChain.into() && call.builder.cx.pointee(call.builder.type_of(operands[index])).is_some() {
        return call.builder.cx.pointee(call.builder.type_of(operands[index]));
    }
    // The stride of a matrix counts what the code has indexed.
    let is_indexed =
        call.builder.body.definition(operands[index]).is_some_and(|inst| matches!(inst.op, crate::ir::Op::Gep { .. }));
    if is_indexed && [Op::CooperativeMatrixLoadKHR, Op::CooperativeMatrixStoreKHR].map(SpirvOp::from).contains(&op) {
        return None;
    }
    let is_in_place = call.args.get(index) == Some(&operands[index]);
    mangled(call, if is_in_place { index } else { call.args.iter().position(|&arg| arg == operands[index])? })
}

fn mangled(call: &Call, argument: usize) -> Option<TypeId> {
    call.builder.cx.pointee(call.callee.params.get(argument)?.to_ir(call.builder.cx)?)
}
