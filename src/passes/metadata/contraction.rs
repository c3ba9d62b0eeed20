//! `ContractionOff`. LLVM permits fusing for each instruction, and SPIR-V forbids it for a whole kernel.

use crate::ir::{BinaryOp, CallGraph, ExecutionMode, Flags, FunctionId, Module, Op, SideTable};
use crate::options::{FpContract, Options};

pub fn lower(module: &mut Module, options: &Options) {
    let is_strict = match options.fp_contract {
        FpContract::Fast => return,
        FpContract::Off => None,
        FpContract::On => Some(strict_functions(module)),
    };
    for (id, function) in module.functions.iter_mut().filter(|(_, function)| function.is_kernel()) {
        if function.is_declaration() || is_strict.as_ref().is_none_or(|is_strict| is_strict[id]) {
            function.execution_modes.push(ExecutionMode::new(spirv::ExecutionMode::ContractionOff as u32, &[]));
        }
    }
}

/// The functions that have, or may call, a product and a sum that must not be fused. Fusing needs `contract` on both.
fn strict_functions(module: &Module) -> SideTable<FunctionId, bool> {
    let is_unknown = |id| module.functions[id].is_declaration() && module.functions[id].intrinsic.is_none();
    let found = module.map_bodies(|id, body| {
        let (mut sum, mut strict_product) = (false, false);
        let is_strict = body.iter().any(|(_, inst)| {
            let may_fuse = inst.flags.contains(Flags::CONTRACT);
            match inst.op {
                Op::Binary(BinaryOp::FAdd | BinaryOp::FSub) if may_fuse => sum = true,
                Op::Binary(BinaryOp::FMul) if !may_fuse => strict_product = true,
                Op::Binary(BinaryOp::FAdd | BinaryOp::FSub) => return true,
                Op::Call { .. } => return module.callee(inst).is_none_or(is_unknown),
                _ => {}
            }
            false
        });
        (id, (is_strict, sum, strict_product))
    });
    let [mut strict, mut sums, mut strict_products] = [(); 3].map(|()| SideTable::<FunctionId, bool>::default());
    for (id, facts) in found {
        (strict[id], sums[id], strict_products[id]) = facts;
    }
    let graph = CallGraph::new(module);
    let [sums, strict_products] = [sums, strict_products].map(|has| graph.reaching(|id| has[id]));
    graph.reaching(|id| strict[id] || sums[id] && strict_products[id])
}
