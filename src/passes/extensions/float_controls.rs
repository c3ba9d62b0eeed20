//! `SPV_KHR_float_controls2`: defaults in place of the execution modes that it deprecates. The writer does the flags.

use spirv::{ExecutionMode as Mode, FPFastMathMode};

use crate::error::Result;
use crate::ir::{BinaryOp, Body, Decoration, ExecutionMode, Flags, InstId, Module, Op, TypeId, Value};
use crate::mapping::fast_math::{self, fast_math_default, has_float_controls};
use crate::options::{FpContract, Options};

pub fn lower(module: &mut Module, options: &Options) -> Result<()> {
    if !has_float_controls(options) {
        return Ok(());
    }
    let (cx, floats) = (module.cx, float_types(module));
    for (_, function) in module.functions.iter_mut() {
        let modes = &mut function.execution_modes;
        for deprecated in modes.extract_if(.., |mode| is_deprecated(mode)).collect::<Vec<_>>() {
            let is_meant = |&&ty: &&TypeId| deprecated.literal(0).is_none_or(|bits| cx.scalar_bits(ty) == Some(bits));
            for &ty in floats.iter().filter(is_meant) {
                if modes.iter().all(|mode| fast_math_default(cx, mode).is_none_or(|(known, _)| known != ty)) {
                    modes
                        .push(ExecutionMode::new(Mode::FPFastMathDefault as u32, &[Value::Type(ty), cx.i32(0).into()]));
                }
            }
        }
        if let Some(body) = &mut function.body {
            limit_fusing(body, options.fp_contract);
            body.for_each_special_mut(|inst| {
                inst.extras.iter_mut().flat_map(|extras| &mut extras.decorations).for_each(spell_out_fast);
            });
        }
    }
    Ok(())
}

fn is_deprecated(mode: &ExecutionMode) -> bool {
    matches!(Mode::from_u32(mode.kind), Some(Mode::ContractionOff | Mode::SignedZeroInfNanPreserve))
}

/// Those that the code computes with, so that no default needs a capability of its own.
fn float_types(module: &Module) -> Vec<TypeId> {
    let (cx, mut floats) = (module.cx, Vec::new());
    for (_, body) in module.bodies() {
        for ty in body.params.iter().copied().chain(body.iter().map(|(_, inst)| inst.ty)) {
            if cx.float_kind(ty).is_some() && !floats.contains(&cx.scalar(ty)) {
                floats.push(cx.scalar(ty));
            }
        }
    }
    floats
}

/// A sum that allows fusing may take in any product here, and in LLVM only one that allows it too.
fn limit_fusing(body: &mut Body, contraction: FpContract) {
    const FUSING: Flags = Flags::CONTRACT.union(Flags::REASSOCIATE);
    let is_strict_product = |&operand: &Value| {
        body.definition(operand).is_some_and(|it| it.op == Op::Binary(BinaryOp::FMul) && !it.flags.intersects(FUSING))
    };
    let sums = body.iter().filter(|(_, inst)| matches!(inst.op, Op::Binary(BinaryOp::FAdd | BinaryOp::FSub)));
    let strict = sums.filter(|(_, sum)| match contraction {
        FpContract::On => sum.operands.iter().any(is_strict_product),
        FpContract::Off => true,
        FpContract::Fast => false,
    });
    for id in strict.map(|(id, _)| id).collect::<Vec<InstId>>() {
        body[id].flags -= FUSING;
    }
}

/// `Fast` may not stand beside a default.
fn spell_out_fast(decoration: &mut Decoration) {
    if decoration.kind == spirv::Decoration::FPFastMathMode as u32
        && decoration.literal(0).is_some_and(|bits| bits & FPFastMathMode::FAST.bits() != 0)
    {
        *decoration = Decoration::with_literals(decoration.kind, &[fast_math::controlled_mode(Flags::FAST).bits()]);
    }
}
