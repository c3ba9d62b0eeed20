//! Checks the blocks of a body and its phis, and knows where each value is defined.

use std::cell::OnceCell;

use super::rules::{Rule, Verdict, require};
use crate::ir::*;

/// The block of an instruction, and its position in the whole body.
pub type Place = (BlockId, u32);

pub struct Flow<'b> {
    body: &'b Body,
    /// By instruction; `None` for one that no block lists.
    places: Vec<Option<Place>>,
    is_listed: Vec<bool>,
    /// Made when first needed. Most small functions need neither, and unoptimised ones seldom do.
    predecessors: OnceCell<Predecessors>,
    dominators: OnceCell<Dominators>,
    /// While a phi is checked, by predecessor: the edges that still lack a value, and the value of the others.
    edges: SideTable<BlockId, (u32, Option<Value>)>,
}

impl<'b> Flow<'b> {
    /// Checks all that the analyses of control flow rely on.
    pub fn new(body: &'b Body) -> Result<Self, Rule> {
        let (mut places, mut is_listed) = (vec![None; body.insts.len()], vec![false; body.blocks.len()]);
        require(!body.layout.is_empty(), Rule::Layout)?;
        let mut position = 0;
        for &block in &body.layout {
            require(!std::mem::replace(is_listed.get_mut(block.index()).ok_or(Rule::Handle)?, true), Rule::Layout)?;
            for id in &body[block].insts {
                let place = places.get_mut(id.index()).ok_or(Rule::Handle)?;
                require(place.replace((block, position)).is_none(), Rule::Layout)?;
                position += 1;
            }
        }
        let (predecessors, dominators, edges) = Default::default();
        let flow = Self { body, places, is_listed, predecessors, dominators, edges };
        for &block in &body.layout {
            require(body.terminator(block).is_some(), Rule::Terminator)?;
            for successor in body.successors(block) {
                require(flow.has_block(successor), Rule::Handle)?;
                require(successor != body.entry(), Rule::BranchToEntry)?;
            }
        }
        Ok(flow)
    }

    #[inline]
    pub fn has_block(&self, block: BlockId) -> bool {
        self.is_listed.get(block.index()) == Some(&true)
    }

    #[inline(always)]
    pub fn place(&self, id: InstId) -> Result<Place, Rule> {
        self.places.get(id.index()).copied().flatten().ok_or(Rule::Handle)
    }

    /// Whether every path to a use goes through the definition. No path leads to an unreachable use.
    #[inline(always)]
    pub fn reaches(&self, (home, defined): Place, (block, used): Place) -> bool {
        if home == block {
            defined < used || !self.dominators().is_reachable(block)
        } else {
            home == self.body.entry() || self.dominators().dominates(home, block)
        }
    }

    fn dominators(&self) -> &Dominators {
        self.dominators
            .get_or_init(|| Dominators::new(self.body, self.predecessors.get_or_init(|| self.body.predecessors())))
    }

    /// Checks a phi whose operands are known to be pairs of a value and a block.
    pub fn phi(&mut self, block: BlockId, phi: &Inst, stage: Stage) -> Verdict {
        let predecessors = &self.predecessors.get_or_init(|| self.body.predecessors())[block];
        require(phi.operands.len() == 2 * predecessors.len(), Rule::PhiEdges)?;
        // Each phi that passes leaves every count at zero.
        predecessors.iter().for_each(|&source| self.edges[source] = (self.edges[source].0 + 1, None));
        for (value, source) in phi.incoming() {
            let (missing, earlier) = self.edges[source];
            require(missing > 0 && earlier.is_none_or(|earlier| earlier == value), Rule::PhiEdges)?;
            require(earlier.is_none() || stage < Stage::Lowered, Rule::RepeatedEdge)?;
            self.edges[source] = (missing - 1, Some(value));
            if let Value::Inst(id) = value {
                require(self.reaches(self.place(id)?, (source, u32::MAX)), Rule::Dominance)?;
            }
        }
        Ok(())
    }
}
