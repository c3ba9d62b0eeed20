//! Solving for address spaces on a graph along which pointers flow.

use smallvec::SmallVec;

use crate::ir::AddressSpace;

/// A pointer value, as a node of the graph.
pub type Node = usize;

#[derive(Default)]
pub struct Flow {
    /// Where each node is known to point, in SPIR's numbers.
    origins: Vec<Option<AddressSpace>>,
    users: Vec<SmallVec<[u32; 2]>>,
    /// The nodes that cannot be in constant memory, which no cast leads out of.
    escaping: Vec<Node>,
}

impl Flow {
    pub fn node(&mut self) -> Node {
        self.origins.push(None);
        self.users.push(SmallVec::new());
        self.origins.len() - 1
    }

    pub fn originates(&mut self, node: Node, space: AddressSpace) {
        self.origins[node] = Some(space);
    }

    pub fn flows(&mut self, from: Node, to: Node) {
        self.users[from].push(to as u32);
    }

    pub fn escapes(&mut self, node: Node) {
        self.escaping.push(node);
    }

    /// The space of each node: the one that reaches it, generic if several do, and global if none does.
    pub fn solve(mut self) -> Vec<AddressSpace> {
        let mut spaces = self.propagate();
        if self.origins.contains(&Some(AddressSpace::CONSTANT)) {
            self.move_constants_that_need_casts(&spaces);
            spaces = self.propagate();
        }
        spaces.into_iter().map(|space| space.unwrap_or(AddressSpace::GLOBAL)).collect()
    }

    fn propagate(&self) -> Vec<Option<AddressSpace>> {
        let mut spaces = self.origins.clone();
        let mut work: Vec<Node> = (0..spaces.len()).filter(|&node| spaces[node].is_some()).collect();
        while let Some(node) = work.pop() {
            for user in self.users[node].iter().map(|&user| user as Node) {
                let agrees = spaces[user].is_none() || spaces[user] == spaces[node];
                let met = if agrees { spaces[node] } else { Some(AddressSpace::GENERIC) };
                if std::mem::replace(&mut spaces[user], met) != met {
                    work.push(user);
                }
            }
        }
        spaces
    }

    /// Constant memory becomes global wherever it is connected to anything else, however indirectly.
    fn move_constants_that_need_casts(&mut self, spaces: &[Option<AddressSpace>]) {
        let mut neighbours = self.users.clone();
        for (node, users) in self.users.iter().enumerate() {
            users.iter().for_each(|&user| neighbours[user as Node].push(node as u32));
        }
        let mut work = std::mem::take(&mut self.escaping);
        work.extend((0..spaces.len()).filter(|&node| spaces[node] != Some(AddressSpace::CONSTANT)));
        while let Some(node) = work.pop() {
            if self.origins[node] == Some(AddressSpace::CONSTANT) {
                self.origins[node] = Some(AddressSpace::GLOBAL);
            }
            work.extend(neighbours[node].drain(..).map(|neighbour| neighbour as Node));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const CONSTANT: AddressSpace = AddressSpace::CONSTANT;
    const GLOBAL: AddressSpace = AddressSpace::GLOBAL;
    const LOCAL: AddressSpace = AddressSpace::LOCAL;

    fn solve(origins: &[Option<AddressSpace>], edges: &[(Node, Node)]) -> Vec<AddressSpace> {
        let mut flow = Flow::default();
        for origin in origins {
            let node = flow.node();
            origin.iter().for_each(|&space| flow.originates(node, space));
        }
        edges.iter().for_each(|&(from, to)| flow.flows(from, to));
        flow.solve()
    }

    #[test]
    fn a_loop_keeps_its_space_and_a_meeting_is_generic() {
        let spaces = solve(&[Some(LOCAL), None, None, Some(GLOBAL), None], &[(0, 1), (1, 2), (2, 1), (2, 4), (3, 4)]);
        assert_eq!(spaces, [LOCAL, LOCAL, LOCAL, GLOBAL, AddressSpace::GENERIC]);
    }

    #[test]
    fn constants_follow_each_other_into_global_memory() {
        let origins = [Some(CONSTANT), Some(CONSTANT), Some(GLOBAL), None, None, Some(CONSTANT), None];
        let spaces = solve(&origins, &[(0, 3), (1, 3), (1, 4), (2, 4), (5, 6)]);
        assert_eq!(spaces, [GLOBAL, GLOBAL, GLOBAL, GLOBAL, GLOBAL, CONSTANT, CONSTANT]);
    }
}
