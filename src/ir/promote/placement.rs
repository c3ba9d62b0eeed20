//! Where phis go: on the iterated dominance frontier of a variable's stores, where it is live.
//!
//! Finding where a long-lived variable is live would walk most of the function for each one. Such a variable is taken to
//! be live everywhere, and the phis that this adds in vain are removed after renaming.

use std::collections::BTreeMap;

use super::{Variables, accessed};
use crate::ir::*;

/// For each block, its variables and their new phis, which have no operands yet and are in no block.
pub type Phis = SideTable<BlockId, Vec<(InstId, InstId)>>;

/// A variable that is live on more edges than this is long-lived.
const MAX_LIVE_EDGES: usize = 64;

#[derive(Default)]
struct Accesses {
    stored_in: Vec<BlockId>,
    /// The blocks that load the variable before they store it.
    loaded_first_in: Vec<BlockId>,
}

/// A set of blocks for one variable after another, which needs no clearing in between.
#[derive(Default)]
struct Marks(SideTable<BlockId, Option<InstId>>);

impl Marks {
    /// Whether the mark is new.
    fn set(&mut self, block: BlockId, variable: InstId) -> bool {
        self.0[block].replace(variable) != Some(variable)
    }

    fn has(&self, block: BlockId, variable: InstId) -> bool {
        self.0[block] == Some(variable)
    }
}

/// Also gives those of the phis that may be in vain.
pub fn place_phis(
    body: &mut Body,
    variables: &Variables,
    predecessors: &Predecessors,
    dominators: &Dominators,
) -> (Phis, Vec<InstId>) {
    let frontiers = frontiers(body, predecessors, dominators);
    let (mut stored, mut live, mut reached) = (Marks::default(), Marks::default(), Marks::default());
    let (mut phis, mut doubtful) = (Phis::default(), Vec::new());
    for (variable, Accesses { mut stored_in, loaded_first_in: mut work }) in accesses(body, variables) {
        for &block in &stored_in {
            stored.set(block, variable);
        }
        let mut edges = 0;
        while let Some(block) = work.pop() {
            if live.set(block, variable) {
                edges += predecessors[block].len();
                if edges > MAX_LIVE_EDGES {
                    break;
                }
                work.extend(predecessors[block].iter().filter(|&&source| !stored.has(source, variable)));
            }
        }
        let is_long_lived = edges > MAX_LIVE_EDGES;
        let is_live = |block| is_long_lived || live.has(block, variable);
        while let Some(block) = stored_in.pop() {
            for &join in frontiers[block].iter().filter(|&&join| is_live(join) && reached.set(join, variable)) {
                let ty = variables[variable].unwrap_or(TypeId::VOID);
                let phi = Inst { name: body[variable].name, ..Inst::new(Op::Phi, ty, &[]) };
                let phi = body.insts.push(phi);
                phis[join].push((variable, phi));
                doubtful.extend(is_long_lived.then_some(phi));
                stored_in.push(join);
            }
        }
    }
    (phis, doubtful)
}

/// Removes those of the `doubtful` phis that nothing uses but others of them.
pub fn remove_unused_phis(body: &mut Body, doubtful: &[InstId]) {
    if doubtful.is_empty() {
        return;
    }
    let mut is_unused = SideTable::<InstId, bool>::default();
    doubtful.iter().for_each(|&phi| is_unused[phi] = true);
    let users = body.iter().filter(|&(id, inst)| !is_unused[id] && !inst.op.is_debug());
    let mut work: Vec<InstId> = users.map(|(id, _)| id).collect();
    while let Some(user) = work.pop() {
        let used = body[user].operands.iter().filter_map(|operand| operand.as_inst());
        work.extend(used.filter(|&id| std::mem::take(&mut is_unused[id])));
    }
    body.retain(|id, _| !is_unused[id]);
}

fn accesses(body: &Body, variables: &Variables) -> BTreeMap<InstId, Accesses> {
    let mut all = BTreeMap::<InstId, Accesses>::new();
    for &block in &body.layout {
        for inst in body[block].insts.iter().map(|&id| &body[id]) {
            let Some(variable) = accessed(variables, inst) else { continue };
            let accesses = all.entry(variable).or_default();
            match inst.op {
                _ if accesses.stored_in.last() == Some(&block) => {}
                Op::Store { .. } => accesses.stored_in.push(block),
                Op::Load { .. } => accesses.loaded_first_in.push(block),
                _ => {}
            }
        }
    }
    all
}

/// For each block, those that it leads to without strictly dominating them.
fn frontiers(body: &Body, predecessors: &Predecessors, dominators: &Dominators) -> SideTable<BlockId, Vec<BlockId>> {
    let mut frontiers = SideTable::<BlockId, Vec<BlockId>>::default();
    for &join in &body.layout {
        for &source in predecessors[join].iter().filter(|&&source| dominators.is_reachable(source)) {
            let ancestors = std::iter::successors(Some(source), |&block| dominators.immediate(block));
            for block in ancestors.take_while(|&block| Some(block) != dominators.immediate(join)) {
                if frontiers[block].last() == Some(&join) {
                    break;
                }
                frontiers[block].push(join);
            }
        }
    }
    frontiers
}
