//! Work-items that stop. OpenCL has no instruction for that, and its barriers wait for every work-item.
//!
//! A trap becomes a return from the kernel, in two steps:
//!
//! 1. `unwind` gives each function that may trap a flag to set, which its callers test, and return in their turn.
//! 2. Where the rest of the group may still come to a *meeting* (a barrier or a collective: see `meetings`) that the
//!    stopped work-item would miss, `rendezvous` rebuilds the kernel so that a work-item that has returned attends
//!    the remaining meetings, and does nothing else. `hazards` finds those kernels.
//!
//! Whatever else must stop a work-item, such as a failed `assert`, calls `llvm.trap`. A kernel whose work-items may
//! miss a barrier without one asks for the second step with the attribute [`UNMATCHED_BARRIERS`]. So may a function
//! without a result that a whole group calls together, as the last thing that its kernel does.

mod hazards;
mod meetings;
mod rendezvous;
mod unwind;
mod variables;
mod votes;

use super::UNMATCHED_BARRIERS;
use crate::error::Result;
use crate::ir::*;
use meetings::Meeting;

/// Runs when built-ins are instructions, and aliases are resolved.
pub fn lower(module: &mut Module) -> Result<()> {
    let cx = module.cx;
    let is_unmatched = |function: &Function| cx[function.attributes].function.string(cx, UNMATCHED_BARRIERS).is_some();
    if !module.functions.iter().any(|(_, function)| unwind::stops(cx, function) || is_unmatched(function)) {
        return Ok(());
    }
    module.name_callees(&[]);
    let mut survey = Survey::of(module);
    let pointed_to = module.indirect_callees();
    if pointed_to.iter().any(|&id| survey.may_stop[id] || survey.meets[id]) {
        module.name_callees(&pointed_to);
        survey = Survey::of(module);
    }

    let misses_meetings = hazards::find(module, &survey);
    unwind::run(module, &survey);
    let mut rebuilt = module.functions.ids();
    rebuilt
        .retain(|&id| (module.functions[id].is_kernel() && misses_meetings[id]) || is_unmatched(&module.functions[id]));
    if !rebuilt.is_empty() {
        rendezvous::rebuild(module, &rebuilt)?;
    }
    Ok(())
}

/// What each function does, itself or through its callees.
struct Survey {
    calls: CallGraph,
    may_stop: SideTable<FunctionId, bool>,
    meets: SideTable<FunctionId, bool>,
}

impl Survey {
    fn of(module: &Module) -> Self {
        let calls = CallGraph::new(module);
        let code = |id: FunctionId| module.functions[id].body.iter().flat_map(Body::special);
        let may_stop = calls.reaching(|id| code(id).any(|(_, inst)| unwind::is_stop(module, inst)));
        let meets = calls.reaching(|id| code(id).any(|(_, inst)| Meeting::of(module.cx, inst).is_some()));
        Self { calls, may_stop, meets }
    }

    fn may_stop_at(&self, module: &Module, inst: &Inst) -> bool {
        unwind::is_stop(module, inst) || module.callee(inst).is_some_and(|callee| self.may_stop[callee])
    }

    fn meets_at(&self, module: &Module, inst: &Inst) -> bool {
        Meeting::of(module.cx, inst).is_some() || module.callee(inst).is_some_and(|callee| self.meets[callee])
    }
}
