//! Control-flow analyses: predecessors, block order and dominance.

use smallvec::SmallVec;

use super::{BlockId, Body, Handle, SideTable};

/// For each block, the source of each edge into it.
pub type Predecessors = SideTable<BlockId, SmallVec<[BlockId; 2]>>;

impl Body {
    pub fn predecessors(&self) -> Predecessors {
        let mut predecessors = Predecessors::default();
        for &block in &self.layout {
            for successor in self.successors(block) {
                predecessors[successor].push(block);
            }
        }
        predecessors
    }

    /// The reachable blocks, each after those that dominate it.
    pub fn reverse_postorder(&self) -> Vec<BlockId> {
        let mut order = Vec::with_capacity(self.layout.len());
        self.depth_first(|_, _| {}, |block| order.push(block));
        order.reverse();
        order
    }

    /// Calls `enter` with each reachable block but the entry and its parent in the search, and `leave` with each.
    fn depth_first(&self, mut enter: impl FnMut(BlockId, BlockId), mut leave: impl FnMut(BlockId)) {
        let mut seen = vec![false; self.blocks.len()];
        seen[self.entry().index()] = true;
        let mut stack = vec![(self.entry(), self.successors(self.entry()))];
        while let Some((block, successors)) = stack.last_mut() {
            let block = *block;
            // The last successor first, so that reversing puts the first one first.
            match successors.rfind(|successor| !seen[successor.index()]) {
                Some(successor) => {
                    seen[successor.index()] = true;
                    enter(successor, block);
                    stack.push((successor, self.successors(successor)));
                }
                None => {
                    leave(block);
                    stack.pop();
                }
            }
        }
    }
}

/// The dominator tree.
pub struct Dominators {
    nodes: SideTable<BlockId, Option<TreeNode>>,
}

#[derive(Clone, Copy)]
struct TreeNode {
    parent: Option<BlockId>,
    /// The block's place in a preorder of the tree, and how many places its subtree takes from there.
    first: u32,
    size: u32,
}

impl Dominators {
    /// By the Semi-NCA algorithm, which stays near linear where many edges meet in one block.
    pub fn new(body: &Body, predecessors: &Predecessors) -> Self {
        let (mut blocks, mut parents) = (vec![body.entry()], vec![0]);
        let mut numbers = SideTable::<BlockId, Option<usize>>::default();
        numbers[body.entry()] = Some(0);
        let enter = |block, parent| {
            parents.push(numbers[parent].unwrap_or(0));
            numbers[block] = Some(blocks.len());
            blocks.push(block);
        };
        body.depth_first(enter, |_| {});

        let mut forest = Forest { ancestors: parents.clone(), least: (0..blocks.len()).collect(), path: Vec::new() };
        let mut semidominators = parents.clone();
        for node in (1..blocks.len()).rev() {
            for source in predecessors[blocks[node]].iter().filter_map(|&source| numbers[source]) {
                semidominators[node] = semidominators[node].min(forest.least_on_path(source, node));
            }
            forest.least[node] = semidominators[node];
        }
        for node in 1..blocks.len() {
            while parents[node] > semidominators[node] {
                parents[node] = parents[parents[node]];
            }
        }
        Self::from_parents(&blocks, &parents)
    }

    /// `parents` holds the number of each block's immediate dominator, which is lower than its own.
    fn from_parents(blocks: &[BlockId], parents: &[usize]) -> Self {
        let mut sizes = vec![1; blocks.len()];
        for node in (1..blocks.len()).rev() {
            sizes[parents[node]] += sizes[node];
        }
        let mut nodes = SideTable::default();
        let mut next_free = vec![1; blocks.len()];
        nodes[blocks[0]] = Some(TreeNode { parent: None, first: 0, size: sizes[0] });
        for node in 1..blocks.len() {
            let first = next_free[parents[node]];
            next_free[parents[node]] += sizes[node];
            next_free[node] = first + 1;
            nodes[blocks[node]] = Some(TreeNode { parent: Some(blocks[parents[node]]), first, size: sizes[node] });
        }
        Self { nodes }
    }

    pub fn is_reachable(&self, block: BlockId) -> bool {
        self.nodes[block].is_some()
    }

    pub fn immediate(&self, block: BlockId) -> Option<BlockId> {
        self.nodes[block]?.parent
    }

    /// For each block, those whose immediate dominator it is, in the order of the layout.
    pub fn children(&self, body: &Body) -> SideTable<BlockId, Vec<BlockId>> {
        let mut children = SideTable::<BlockId, Vec<BlockId>>::default();
        for &block in &body.layout {
            if let Some(parent) = self.immediate(block) {
                children[parent].push(block);
            }
        }
        children
    }

    /// A block dominates itself, and every block dominates an unreachable one.
    pub fn dominates(&self, above: BlockId, below: BlockId) -> bool {
        match (self.nodes[above], self.nodes[below]) {
            (Some(above), Some(below)) => (above.first..above.first + above.size).contains(&below.first),
            (_, below) => below.is_none(),
        }
    }
}

/// The part of the search tree that is already processed, with its paths compressed.
struct Forest {
    ancestors: Vec<usize>,
    /// The least semidominator between each node and its ancestor.
    least: Vec<usize>,
    path: Vec<usize>,
}

impl Forest {
    /// The least semidominator among `node` and its ancestors numbered above `limit`; `node` if it is not above.
    fn least_on_path(&mut self, node: usize, limit: usize) -> usize {
        let mut top = node;
        while top > limit && self.ancestors[top] > limit {
            self.path.push(top);
            top = self.ancestors[top];
        }
        while let Some(below) = self.path.pop() {
            self.least[below] = self.least[below].min(self.least[top]);
            self.ancestors[below] = self.ancestors[top];
            top = below;
        }
        self.least[node]
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ir::{Inst, Op, TypeId, Value};

    fn reaches_without(body: &Body, avoided: BlockId, goal: BlockId) -> bool {
        let (mut seen, mut work) = (vec![avoided], vec![body.entry()]);
        while let Some(block) = work.pop() {
            if !seen.contains(&block) {
                seen.push(block);
                work.extend(body.successors(block));
            }
        }
        seen[1..].contains(&goal)
    }

    #[test]
    fn dominance_agrees_with_its_definition_on_random_graphs() {
        let mut state = 1u64;
        let mut random = |bound: usize| {
            state = state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
            (state >> 33) as usize % bound
        };
        for _ in 0..300 {
            let mut body = Body::default();
            let blocks: Vec<_> = (0..2 + random(10)).map(|_| body.append_block(None)).collect();
            for &block in &blocks {
                let targets: Vec<Value> = (0..random(4)).map(|_| blocks[1 + random(blocks.len() - 1)].into()).collect();
                body.append(block, Inst::new(Op::Switch, TypeId::VOID, &targets));
            }
            let dominators = Dominators::new(&body, &body.predecessors());
            for &above in &blocks {
                for &below in &blocks {
                    assert_eq!(dominators.dominates(above, below), !reaches_without(&body, above, below));
                }
            }
        }
    }
}
