//! Checks the places of phis, and that each value is defined before it is used.

use super::require;
use crate::error::Result;
use crate::ir::{BlockId, Body, Dominators, FunctionId, Handle, Inst, InstId, Module, Op};

/// The block of an instruction, and its position there.
type Place = (BlockId, u32);

struct Flow {
    /// By instruction; `None` for one that no block lists.
    places: Vec<Option<Place>>,
    /// `None` if there is only one block.
    dominators: Option<Dominators>,
    entry: BlockId,
}

pub fn check(module: &Module, function: FunctionId, body: &Body) -> Result<()> {
    let mut places = vec![None; body.insts.len()];
    for &block in &body.layout {
        (0..).zip(&body[block].insts).for_each(|(position, id)| places[id.index()] = Some((block, position)));
    }
    let dominators = (body.layout.len() > 1).then(|| Dominators::new(body, &body.predecessors()));
    let flow = Flow { places, dominators, entry: body.entry() };
    for &block in &body.layout {
        let mut phis_may_follow = block != flow.entry;
        for (position, &id) in (0..).zip(&body[block].insts) {
            phis_may_follow &= body[id].op == Op::Phi || body[id].op.is_debug();
            let checked = flow.check(&body[id], (block, position), phis_may_follow);
            checked.map_err(|error| error.at(module, function, body, id))?;
        }
    }
    Ok(())
}

impl Flow {
    #[inline]
    fn check(&self, inst: &Inst, place: Place, phis_may_follow: bool) -> Result<()> {
        const UNDEFINED: &str = "a value is used where it may not have been defined";
        if inst.op == Op::Phi {
            require(phis_may_follow, "a phi is in the first block, or after other instructions")?;
            let mut incoming = inst.incoming().filter_map(|(value, source)| Some((value.as_inst()?, source)));
            return require(incoming.all(|(value, source)| self.reaches(value, (source, u32::MAX))), UNDEFINED);
        }
        if inst.op.is_terminator() {
            require(!inst.operands.contains(&self.entry.into()), "a branch goes to the first block")?;
        }
        let mut used = inst.operands.iter().filter_map(|operand| operand.as_inst());
        require(used.all(|value| self.reaches(value, place) || inst.op.is_debug()), UNDEFINED)
    }

    /// Whether every path to `place` goes through the definition of `value`.
    #[inline]
    fn reaches(&self, value: InstId, (block, position): Place) -> bool {
        match self.places[value.index()] {
            Some((home, defined)) if home == block => defined < position,
            Some((home, _)) => self.dominators.as_ref().is_some_and(|tree| tree.dominates(home, block)),
            None => false,
        }
    }
}
