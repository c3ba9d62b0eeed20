//! Extensions add types that some core instructions still do not take.

use spirv::OpenclStd100Op as Std;

use super::target::Target;
use crate::error::{Result, bail};
use crate::grammar::Extension;
use crate::ir::*;

/// Whether an instruction is of `OpenCL.std`, which has only OpenCL C's vectors, and gives one of another length.
pub fn is_long_vector_math(target: &Target, inst: &Inst) -> bool {
    matches!(inst.op, Op::Spirv { op: SpirvOp::OpenCl(_), .. })
        && !matches!(target.cx.lanes(inst.ty), None | Some(2 | 3 | 4 | 8 | 16))
        && !target.lacks_vector(inst.ty)
}

pub fn compute_lanes_singly<'cx>(module: &mut Module<'cx>, target: &Target<'cx>, function: FunctionId) -> Result<()> {
    let wanted = |op: &Op| matches!(op, Op::Spirv { .. });
    target.rewrite(module, function, wanted, |e, id| {
        let inst = e.body[id].clone();
        let Some(count) = e.cx.lanes(inst.ty).filter(|_| is_long_vector_math(target, &inst)) else {
            return Ok(Rewrite::Keep);
        };
        // `select` reads another bit of a scalar than of a lane.
        let differs_by_lane = [Std::shuffle, Std::shuffle2, Std::select].map(Op::spirv).contains(&inst.op);
        if differs_by_lane || inst.operands.iter().any(|&operand| e.cx.lanes(e.type_of(operand)) != Some(count)) {
            bail!(InvalidInstruction, "OpenCL.std has no such instruction for a vector of {count} lanes");
        }
        let one_lane = |lane| {
            let operands = inst.operands.iter().map(|&operand| e.extract(operand, lane)).collect();
            e.insert(Inst { ty: target.cx.scalar(inst.ty), operands, name: None, extras: inst.extras.clone(), ..inst })
        };
        let lanes: Vec<Value> = (0..count).map(one_lane).collect();
        Ok(Rewrite::Replace(e.compose(inst.ty, &lanes)))
    })
}

/// Whether a cast is between the generic address space and device or host memory, which no one instruction does.
pub fn is_generic_usm_cast(target: &Target, body: &Body, inst: &Inst) -> bool {
    let cx = target.cx;
    let spaces = [inst.ty, body.type_of(cx, inst.operands[0])].map(|ty| cx.address_space(ty).unwrap_or_default());
    (spaces.contains(&AddressSpace::GLOBAL_DEVICE) || spaces.contains(&AddressSpace::GLOBAL_HOST))
        && spaces.contains(&AddressSpace::GENERIC)
        && target.options.allows(Extension::SPV_INTEL_usm_storage_classes)
}

pub fn cast_through_global<'cx>(module: &mut Module<'cx>, target: &Target<'cx>, function: FunctionId) -> Result<()> {
    let wanted = |op: &Op| *op == Op::Cast(CastOp::AddrSpaceCast);
    target.rewrite(module, function, wanted, |e, id| {
        if is_generic_usm_cast(target, e.body, &e.body[id]) {
            let (ty, pointer) = (e.body[id].ty, e.body[id].operands[0]);
            let global = e.cx.with_scalar(ty, e.cx.opaque_pointer(AddressSpace::GLOBAL));
            e.body[id].operands[0] = e.cast(CastOp::AddrSpaceCast, pointer, global);
        }
        Ok(Rewrite::Keep)
    })
}
