//! `ContractionOff`. LLVM permits fusing for each instruction, and SPIR-V forbids it for a whole kernel.

use crate::ir::{BinaryOp, Body, CallGraph, ExecutionMode, Flags, FunctionId, Inst, Module, Op, SideTable};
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

/// The functions that have, or may call, an addition that must not be fused.
fn strict_functions(module: &Module) -> SideTable<FunctionId, bool> {
    let is_strict_declaration = |id| module.functions[id].is_declaration() && module.functions[id].intrinsic.is_none();
    let is_strict = |inst: &Inst| match inst.op {
        Op::Binary(BinaryOp::FAdd | BinaryOp::FSub) => !inst.flags.contains(Flags::CONTRACT),
        Op::Call { .. } => module.callee(inst).is_none_or(is_strict_declaration),
        _ => false,
    };
    CallGraph::new(module)
        .reaching(|id| module.functions[id].body.iter().flat_map(Body::iter).any(|(_, inst)| is_strict(inst)))
}
