//! `SPV_KHR_poison_freeze`: `freeze`, and arithmetic that gives poison. The reader and the writer do the constant.

use crate::error::Result;
use crate::grammar::{Extension, newer};
use crate::ir::*;
use crate::options::Options;
use crate::passes::rewrite_module;

const FREEZE: Op = Op::Spirv { op: SpirvOp::Core(newer::Op::FreezeKHR as u16), signature: None };
const MODE: u32 = newer::ExecutionMode::ArithmeticPoisonKHR as u32;

/// Every kernel gets the mode, since an overflow in LLVM gives poison whether anything freezes it or not.
pub fn lower(module: &mut Module, options: &Options) -> Result<()> {
    if !options.allows(Extension::SPV_KHR_poison_freeze) {
        return Ok(());
    }
    for (_, function) in module.functions.iter_mut() {
        if function.is_kernel() && !has_mode(function) {
            function.execution_modes.push(ExecutionMode::new(MODE, &[]));
        }
        if let Some(body) = &mut function.body {
            body.for_each_mut(|_, inst| inst.op = if inst.op == Op::Freeze { FREEZE } else { inst.op });
        }
    }
    Ok(())
}

fn has_mode(function: &Function) -> bool {
    function.execution_modes.iter().any(|mode| mode.kind == MODE)
}

pub fn raise(module: &mut Module, options: &Options) -> Result<()> {
    let is_declared = module.spirv.capabilities.contains(&(newer::Capability::PoisonFreezeKHR as u32));
    if !is_declared && !options.allows(Extension::SPV_KHR_poison_freeze) {
        return Ok(());
    }
    let wanted = |module: &Module, inst: &Inst| inst.op == FREEZE || is_declared && may_trap(module.cx, inst);
    rewrite_module(module, wanted, |_, builder, id| {
        match builder.body[id].op {
            FREEZE => builder.body[id].op = Op::Freeze,
            _ => guard_division(builder, id),
        }
        Ok(Rewrite::Keep)
    })
}

fn is_signed_division(op: Op) -> bool {
    matches!(op, Op::Binary(BinaryOp::SDiv | BinaryOp::SRem))
}

/// Whether LLVM leaves undefined what the mode makes only poison: a division by zero, or one that overflows.
fn may_trap(cx: &Context, inst: &Inst) -> bool {
    (is_signed_division(inst.op) || matches!(inst.op, Op::Binary(BinaryOp::UDiv | BinaryOp::URem)))
        && inst.operands[1]
            .as_const()
            .and_then(|divisor| cx.as_signed_int(divisor))
            .is_none_or(|it| matches!(it, 0 | -1))
}

/// Divides by one in those cases. Any value may stand for poison.
fn guard_division(builder: &mut Builder, id: InstId) {
    let Inst { op, ty, .. } = builder.body[id];
    let cx = builder.cx;
    let [dividend, divisor] = [0, 1].map(|index| builder.emit(Op::Freeze, ty, &[builder.body[id].operands[index]]));
    let mut fails = builder.icmp(IntPredicate::Eq, divisor, cx.zero(ty));
    if is_signed_division(op) {
        let top_bit = cx.int_bits(ty).unwrap_or(1) - 1;
        let least = builder.binary_imm(BinaryOp::Shl, cx.signed_int(ty, 1).into(), top_bit.into());
        let is_least = builder.icmp(IntPredicate::Eq, dividend, least);
        let negates = builder.icmp(IntPredicate::Eq, divisor, cx.signed_int(ty, -1));
        let overflows = builder.binary(BinaryOp::And, is_least, negates);
        fails = builder.binary(BinaryOp::Or, fails, overflows);
    }
    let divisor = builder.select(fails, cx.signed_int(ty, 1), divisor);
    builder.body[id].operands = [dividend, divisor].into_iter().collect();
}
