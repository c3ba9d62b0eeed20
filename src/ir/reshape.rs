//! What a body needs around a change of its control flow.

use super::*;

impl Body {
    /// Removes the blocks that nothing leads to, and lays out the others in reverse postorder.
    pub fn remove_unreachable_blocks(&mut self) {
        let order = self.reverse_postorder();
        let (mut is_reached, mut stays) = (SideTable::<BlockId, bool>::default(), SideTable::<InstId, bool>::default());
        for &block in &order {
            is_reached[block] = true;
            self[block].insts.iter().for_each(|&id| stays[id] = true);
        }
        self.retain(|id, _| stays[id]);
        self.layout = order;
        self.for_each_mut(|_, inst| {
            if inst.op == Op::Phi {
                let pairs = inst.incoming().filter(|&(_, block)| is_reached[block]);
                inst.operands = pairs.flat_map(|(value, block)| [value, block.into()]).collect();
            }
        });
    }

    /// The reachable blocks that lead back to themselves, by Kosaraju's algorithm.
    pub fn blocks_on_cycles(&self) -> SideTable<BlockId, bool> {
        let (order, predecessors) = (self.reverse_postorder(), self.predecessors());
        let [mut is_open, mut is_cyclic] = [(); 2].map(|()| SideTable::<BlockId, bool>::default());
        order.iter().for_each(|&block| is_open[block] = true);
        for root in order {
            let mut work = if is_open[root] { predecessors[root].to_vec() } else { Vec::new() };
            while let Some(block) = work.pop() {
                if std::mem::take(&mut is_open[block]) {
                    is_cyclic[block] = true;
                    work.extend(&predecessors[block]);
                }
            }
            is_open[root] = false;
        }
        is_cyclic
    }

    /// Takes out the `alloca`s of a fixed size that run at most once, which may as well be first in the function.
    pub fn take_static_allocas(&mut self, cx: &Context) -> Vec<InstId> {
        let (is_cyclic, mut allocas) = (self.blocks_on_cycles(), Vec::new());
        let is_fixed = |inst: &Inst| {
            matches!(inst.op, Op::Alloca { .. }) && inst.operands.iter().all(|&count| cx.as_int(count).is_some())
        };
        for &block in self.layout.iter().filter(|&&block| !is_cyclic[block]) {
            allocas.extend(self.blocks[block].insts.extract_if(.., |&mut id| is_fixed(&self.insts[id])));
        }
        allocas
    }

    /// Puts what `build` makes at the start of the body, whose old instructions then use its result for `old`.
    pub fn prepend_for<'cx>(
        &mut self,
        cx: &'cx Context,
        old: Value,
        build: impl FnOnce(&mut Builder<'_, 'cx>) -> Value,
    ) {
        let (entry, first_new) = (self.entry(), self.insts.len());
        let rest = std::mem::take(&mut self[entry].insts);
        let new = build(&mut Builder::new(cx, self, entry));
        self[entry].insts.extend(rest);
        self.for_each_mut(|id, inst| {
            if id.index() < first_new {
                inst.operands.iter_mut().filter(|operand| **operand == old).for_each(|operand| *operand = new);
            }
        });
    }
}
