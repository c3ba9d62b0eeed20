//! Where phis go: on the iterated dominance frontier of a variable's stores, where it is live.

use std::collections::BTreeMap;

use super::{Variables, accessed};
use crate::ir::*;

/// For each block, its variables and their new phis, which have no operands yet and are in no block.
pub type Phis = SideTable<BlockId, Vec<(InstId, InstId)>>;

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

pub fn place_phis(
    body: &mut Body,
    variables: &Variables,
    predecessors: &Predecessors,
    dominators: &Dominators,
) -> Phis {
    let frontiers = frontiers(body, predecessors, dominators);
    let (mut stored, mut live, mut reached) = (Marks::default(), Marks::default(), Marks::default());
    let mut phis = Phis::default();
    for (variable, Accesses { mut stored_in, loaded_first_in: mut work }) in accesses(body, variables) {
        for &block in &stored_in {
            stored.set(block, variable);
        }
        while let Some(block) = work.pop() {
            if live.set(block, variable) {
                work.extend(predecessors[block].iter().filter(|&&source| !stored.has(source, variable)));
            }
        }
        while let Some(block) = stored_in.pop() {
            for &join in
                frontiers[block].iter().filter(|&&join| live.has(join, variable) && reached.set(join, variable))
            {
                let ty = variables[variable].unwrap_or(TypeId::VOID);
                let phi = Inst { name: body[variable].name, ..Inst::new(Op::Phi, ty, &[]) };
                phis[join].push((variable, body.insts.push(phi)));
                stored_in.push(join);
            }
        }
    }
    phis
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
