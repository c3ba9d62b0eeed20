//! `SPV_INTEL_rounded_divide_sqrt`: OpenCL C has no division or square root with a rounding mode.

use crate::error::Result;
use crate::grammar::vendor::Capability;
use crate::ir::{BinaryOp, Module, Op};
use crate::options::{Options, TargetEnv};

pub fn raise(module: &mut Module, options: &Options) -> Result<()> {
    let is_used = module.spirv.capabilities.contains(&(Capability::RoundedDivideSqrtINTEL as u32));
    if !is_used || options.target_env == TargetEnv::SpirvFriendly {
        return Ok(());
    }
    let rounded = [Op::Binary(BinaryOp::FDiv), Op::spirv(spirv::OpenclStd100Op::sqrt)];
    for body in module.functions.iter_mut().filter_map(|(_, function)| function.body.as_mut()) {
        body.for_each_mut(|_, inst| {
            if let Some(extras) = inst.extras.as_mut().filter(|_| rounded.contains(&inst.op)) {
                extras.decorations.retain(|decoration| decoration.kind != spirv::Decoration::FPRoundingMode as u32);
            }
        });
    }
    let warning = "the rounding modes of divisions and square roots are dropped; --spirv-target-env=SPV-IR keeps them";
    module.warnings.push(warning.to_owned());
    Ok(())
}
