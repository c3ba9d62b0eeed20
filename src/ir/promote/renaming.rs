//! Replaces each load of a promoted variable with the value that reaches it, in a walk of the dominator tree.

use super::placement::Phis;
use super::{Variables, accessed};
use crate::ir::*;

enum Step {
    Enter(BlockId),
    /// Takes back the stores after this many.
    Leave(usize),
}

struct Renamer<'a> {
    cx: &'a Context,
    variables: &'a Variables,
    phis: &'a Phis,
    /// What each variable holds now, and what each load gave.
    values: SideTable<InstId, Option<Value>>,
    /// The variables stored on the way here, each with what it held before.
    undo: Vec<(InstId, Option<Value>)>,
    /// The `DebugDeclare`s of each variable.
    declarations: SideTable<InstId, Vec<InstId>>,
}

pub fn rename(cx: &Context, body: &mut Body, variables: &Variables, phis: &Phis, dominators: &Dominators) {
    let mut renamer = Renamer {
        cx,
        variables,
        phis,
        values: SideTable::default(),
        undo: Vec::new(),
        declarations: SideTable::default(),
    };
    for (id, inst) in body.iter().filter(|(_, inst)| matches!(inst.op, Op::DebugDeclare { .. })) {
        if let Some(variable) = accessed(variables, inst) {
            renamer.declarations[variable].push(id);
        }
    }
    // The entry block and the unreachable ones are roots, in which no variable has a value yet.
    let roots = body.layout.iter().rev().copied().filter(|&block| dominators.immediate(block).is_none());
    let (children, mut work) = (dominators.children(body), roots.map(Step::Enter).collect::<Vec<_>>());
    while let Some(step) = work.pop() {
        match step {
            Step::Enter(block) => {
                work.push(Step::Leave(renamer.undo.len()));
                renamer.visit(body, block);
                work.extend(children[block].iter().rev().copied().map(Step::Enter));
            }
            Step::Leave(kept) => {
                renamer.undo.drain(kept..).rev().for_each(|(variable, value)| renamer.values[variable] = value);
            }
        }
    }
    body.map_operands(|value| renamer.resolve(value));
    body.retain(|id, _| variables[id].is_none());
}

impl Renamer<'_> {
    fn resolve(&self, value: Value) -> Value {
        value.as_inst().and_then(|id| self.values[id]).unwrap_or(value)
    }

    fn current(&self, variable: InstId) -> Value {
        self.values[variable].unwrap_or_else(|| self.cx.undef(self.variables[variable].unwrap_or(TypeId::VOID)).into())
    }

    fn visit(&mut self, body: &mut Body, block: BlockId) {
        let old_phis = body.phis(block).count();
        let old = std::mem::take(&mut body[block].insts);
        body[block].insts.extend(self.phis[block].iter().map(|&(_, phi)| phi).chain(old[..old_phis].iter().copied()));
        for &(variable, phi) in &self.phis[block] {
            self.assign(body, block, variable, phi.into());
        }
        for &id in &old[old_phis..] {
            match (accessed(self.variables, &body[id]), body[id].op) {
                (None, _) | (_, Op::DebugValue { .. }) => body[block].insts.push(id),
                (Some(variable), Op::Load { .. }) => self.values[id] = Some(self.current(variable)),
                (Some(variable), Op::Store { .. }) => {
                    let stored = self.resolve(body[id].operands[0]);
                    self.assign(body, block, variable, stored);
                }
                _ => {}
            }
        }
        for successor in body.successors(block).collect::<Vec<_>>() {
            for &(variable, phi) in &self.phis[successor] {
                body[phi].operands.extend([self.current(variable), block.into()]);
            }
        }
    }

    /// Gives a variable a new value, and tells the debugger.
    fn assign(&mut self, body: &mut Body, block: BlockId, variable: InstId, value: Value) {
        self.undo.push((variable, self.values[variable].replace(value)));
        for &declaration in &self.declarations[variable] {
            if let Op::DebugDeclare { variable, expression } = body[declaration].op {
                let update = Inst::new(Op::DebugValue { variable, expression }, TypeId::VOID, &[value]);
                body.append(block, Inst { location: body[declaration].location, ..update });
            }
        }
    }
}
