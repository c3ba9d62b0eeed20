//! What frozen values are computed from.
//!
//! The walk goes from values to their operands, and also into callers and callees, since a driver inlines those. It
//! ends at loads.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::ir::*;

/// An instruction or a parameter of a function.
pub type Local = (FunctionId, Value);

pub struct Sources {
    /// In the order of the module's functions.
    pub instructions: Vec<(FunctionId, InstId)>,
    /// The values that may depend on memory, where there may be poison or nothing.
    pub from_memory: FxHashSet<Local>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Node {
    Value(Local),
    /// All that a function returns.
    Results(FunctionId),
}

pub fn find(module: &Module, frozen: impl Iterator<Item = Local>) -> Sources {
    let mut walk = Walk { module, calls: None, instructions: Vec::new(), loads: Vec::new() };
    let mut users: FxHashMap<Node, Vec<Node>> = frozen.map(|value| (Node::Value(value), Vec::new())).collect();
    let mut work: Vec<Node> = users.keys().copied().collect();
    while let Some(node) = work.pop() {
        for source in walk.sources_of(node) {
            if !users.contains_key(&source) {
                work.push(source);
            }
            users.entry(source).or_default().push(node);
        }
    }

    let mut from_memory = FxHashSet::default();
    while let Some(node) = walk.loads.pop() {
        walk.loads.extend(users.remove(&node).unwrap_or_default());
        if let Node::Value(value) = node {
            from_memory.insert(value);
        }
    }
    walk.instructions.sort_unstable();
    Sources { instructions: walk.instructions, from_memory }
}

struct Walk<'m, 'cx> {
    module: &'m Module<'cx>,
    /// The calls of each function, once a parameter is reached.
    calls: Option<FxHashMap<FunctionId, Vec<(FunctionId, &'m Inst)>>>,
    instructions: Vec<(FunctionId, InstId)>,
    loads: Vec<Node>,
}

impl<'m> Walk<'m, '_> {
    fn sources_of(&mut self, node: Node) -> Vec<Node> {
        match node {
            Node::Value((function, Value::Param(index))) => values(self.arguments(function, index as usize)),
            Node::Value((function, Value::Inst(id))) => self.sources_of_instruction(function, id),
            Node::Value(_) => Vec::new(),
            Node::Results(function) => values(self.results(function)),
        }
    }

    fn sources_of_instruction(&mut self, function: FunctionId, id: InstId) -> Vec<Node> {
        let module = self.module;
        let Some(body) = module.functions[function].body.as_ref().filter(|body| body[id].op != Op::Freeze) else {
            return Vec::new();
        };
        self.instructions.push((function, id));
        let inst = &body[id];
        if let Some(callee) = module.callee(inst).filter(|&callee| !module.functions[callee].is_declaration()) {
            return vec![Node::Results(callee)];
        }
        if !matches!(inst.op, Op::Load { .. }) {
            return values(inst.operands.iter().map(|&operand| (function, operand)));
        }
        self.loads.push(Node::Value((function, id.into())));
        Vec::new()
    }

    fn arguments(&mut self, function: FunctionId, index: usize) -> Vec<Local> {
        let module = self.module;
        if module.cx[module.functions[function].attributes].param(index).has("noundef") {
            return Vec::new();
        }
        let calls = self.calls.get_or_insert_with(|| {
            let mut calls = FxHashMap::<_, Vec<_>>::default();
            for (caller, body) in module.bodies() {
                for (callee, inst) in body.calls().filter_map(|(_, inst)| Some((module.callee(inst)?, inst))) {
                    calls.entry(callee).or_default().push((caller, inst));
                }
            }
            calls
        });
        let calls = calls.get(&function).into_iter().flatten();
        calls.filter_map(|&(caller, call)| Some((caller, *call.arguments().get(index)?))).collect()
    }

    fn results(&self, id: FunctionId) -> impl Iterator<Item = Local> + 'm {
        let function = &self.module.functions[id];
        let body = function.body.as_ref().filter(|_| !self.module.cx[function.attributes].result.has("noundef"));
        let returns = body.into_iter().flat_map(Body::iter).filter(|(_, inst)| inst.op == Op::Return);
        returns.flat_map(|(_, inst)| &inst.operands).map(move |&result| (id, result))
    }
}

fn values(locals: impl IntoIterator<Item = Local>) -> Vec<Node> {
    let is_computed = |(_, value): &Local| matches!(value, Value::Inst(_) | Value::Param(_));
    locals.into_iter().filter(is_computed).map(Node::Value).collect()
}
