//! Splits each local variable of mixed struct type into one variable per scalar type.
//!
//! [`parts`] says what a type splits into, [`plan`] whether a variable's uses allow it, and [`rewrite`] does it.

mod accesses;
mod parts;
mod plan;
mod rewrite;

use self::parts::Parts;
use self::plan::Planner;
use crate::ir::{Inst, Module, Op};

pub fn run(module: &mut Module) {
    let parts = Parts::new(module);
    let is_candidate = |inst: &Inst| matches!(inst.op, Op::Alloca { allocated, .. } if inst.operands.is_empty() && parts.is_mixed(allocated));
    for function in module.functions.ids() {
        module.with_body(function, |module, body| {
            let candidates: Vec<_> = body.iter().filter(|(_, inst)| is_candidate(inst)).map(|(id, _)| id).collect();
            if candidates.is_empty() {
                return;
            }
            let planner = Planner::new(module, body, &parts);
            let plans: Vec<_> = candidates.into_iter().filter_map(|variable| planner.plan(variable)).collect();
            rewrite::apply(module, body, &parts, &plans);
        });
    }
}
