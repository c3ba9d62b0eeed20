//! `ContractionOff`. LLVM permits fusing for each instruction, and SPIR-V forbids it for a whole kernel.

use crate::ir::{BinaryOp, Body, ExecutionMode, Flags, FunctionId, Module, Op, SideTable};
use crate::options::{FpContract, Options};

pub fn lower(module: &mut Module, options: &Options) {
    let is_strict = match options.fp_contract {
        FpContract::Fast => return,
        FpContract::Off => None,
        FpContract::On => Some(strict_functions(module)),
    };
    for (id, function) in module.functions.iter_mut().filter(|(_, function)| function.is_kernel()) {
        if is_strict.as_ref().is_none_or(|is_strict| is_strict[id]) {
            function.execution_modes.push(ExecutionMode::new(spirv::ExecutionMode::ContractionOff as u32, &[]));
        }
    }
}

/// The functions that have, or may call, an addition that must not be fused.
fn strict_functions(module: &Module) -> SideTable<FunctionId, bool> {
    let mut callers = SideTable::<FunctionId, Vec<FunctionId>>::default();
    let mut work = Vec::new();
    for (id, function) in module.functions.iter() {
        let is_strict = match &function.body {
            Some(body) => is_strict_itself(module, body, |callee| callers[callee].push(id)),
            None => !module.function_name(id).starts_with("llvm."),
        };
        work.extend(is_strict.then_some(id));
    }
    let mut is_strict = SideTable::default();
    while let Some(id) = work.pop() {
        if !std::mem::replace(&mut is_strict[id], true) {
            work.append(&mut callers[id]);
        }
    }
    is_strict
}

fn is_strict_itself(module: &Module, body: &Body, mut note_callee: impl FnMut(FunctionId)) -> bool {
    body.iter().any(|(_, inst)| match inst.op {
        Op::Binary(BinaryOp::FAdd | BinaryOp::FSub) => !inst.flags.contains(Flags::CONTRACT),
        Op::Call { .. } => module.callee(inst).map(&mut note_callee).is_none(),
        _ => false,
    })
}
