//! `OpUMulExtended` and `OpSMulExtended` for OpenCL C, which has a function for each half and none for both.

use spirv::{Op as Opcode, OpenclStd100Op as Std};

use crate::error::{Result, bail};
use crate::ir::*;
use crate::passes::rewrite_special;

/// The instruction that gives the high half.
fn high_half(inst: &Inst) -> Option<Std> {
    match inst.op {
        Op::Spirv { op, .. } if op == Opcode::UMulExtended.into() => Some(Std::u_mul_hi),
        Op::Spirv { op, .. } if op == Opcode::SMulExtended.into() => Some(Std::s_mul_hi),
        _ => None,
    }
}

pub fn expand_wide_products(module: &mut Module) -> Result<()> {
    rewrite_special(
        module,
        |_, inst| high_half(inst).is_some(),
        |_, builder, id| {
            let inst = builder.body[id].clone();
            let types: Vec<TypeId> = inst.operands.iter().map(|&operand| builder.type_of(operand)).collect();
            let is_pair = builder.cx.fields(inst.ty) == Some(&types) && types.iter().all(|&ty| ty == types[0]);
            let (&[left, right], Some(high), true) = (&inst.operands[..], high_half(&inst), is_pair) else {
                bail!(InvalidModule, "the instruction's operands have the wrong types")
            };
            let halves = [builder.binary(BinaryOp::Mul, left, right), builder.spirv(high, types[0], &inst.operands)];
            Ok(Rewrite::Replace(builder.compose(inst.ty, &halves)))
        },
    )
}
