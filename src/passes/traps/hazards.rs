//! Finds where one work-item may stop while another goes on to a meeting.

use super::Survey;
use super::meetings::Meeting;
use crate::ir::*;

/// The functions in which that can happen, or in whose callees.
pub fn find(module: &Module, survey: &Survey) -> SideTable<FunctionId, bool> {
    survey.calls.reaching(|id| {
        let body = module.functions[id].body.as_ref().filter(|_| survey.may_stop[id] && survey.meets[id]);
        body.is_some_and(|body| has_hazard(module, body, survey))
    })
}

/// The two work-items part either at a call that may stop, or at a branch.
fn has_hazard(module: &Module, body: &Body, survey: &Survey) -> bool {
    let code = |block: BlockId| body[block].insts.iter().map(|&id| &body[id]);
    let is_meeting = |inst: &Inst| Meeting::of(module.cx, inst).is_some();
    let will_meet = leading_to(body, |block| code(block).any(|inst| survey.meets_at(module, inst)), |_| true);
    let stops_first = leading_to(
        body,
        |block| code(block).take_while(|inst| !is_meeting(inst)).any(|inst| survey.may_stop_at(module, inst)),
        |block| !code(block).any(is_meeting),
    );
    body.layout.iter().any(|&block| {
        let meeting_ways: Vec<BlockId> = body.successors(block).filter(|&next| will_meet[next]).collect();
        let mut from_stop = code(block).skip_while(|inst| !survey.may_stop_at(module, inst));
        (from_stop.next().is_some()
            && (!meeting_ways.is_empty() || from_stop.any(|inst| survey.meets_at(module, inst))))
            || body.successors(block).any(|way| stops_first[way] && meeting_ways.iter().any(|&other| other != way))
    })
}

/// The blocks that are goals, or lead to one through `passable` blocks alone.
fn leading_to(
    body: &Body,
    is_goal: impl Fn(BlockId) -> bool,
    passable: impl Fn(BlockId) -> bool,
) -> SideTable<BlockId, bool> {
    let (predecessors, mut leads) = (body.predecessors(), SideTable::<BlockId, bool>::default());
    let mut work: Vec<BlockId> = body.layout.iter().copied().filter(|&block| is_goal(block)).collect();
    while let Some(block) = work.pop() {
        if !std::mem::replace(&mut leads[block], true) {
            work.extend(predecessors[block].iter().filter(|&&source| !leads[source] && passable(source)));
        }
    }
    leads
}
