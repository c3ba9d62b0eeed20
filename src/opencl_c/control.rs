//! Blocks, as labels and `goto`s. A phi is a variable, which each edge into its block assigns.

use rustc_hash::{FxHashMap, FxHashSet};

use super::names::Scope;
use super::types::declaration;
use super::{Writer, refusal};
use crate::error::Result;
use crate::ir::*;

/// What the jumps of a function need to know.
#[derive(Default)]
struct Jumps {
    /// Empty for a block that is only fallen into.
    labels: SideTable<BlockId, String>,
    /// For each edge, its target's phis and their values.
    assignments: FxHashMap<(BlockId, BlockId), Vec<(InstId, Value)>>,
}

impl Writer<'_, '_> {
    /// In this order a value is declared before its uses, and unreachable blocks are left out.
    pub fn blocks(&mut self, function: FunctionId) -> Result<()> {
        let (module, body) = (self.module, self.body);
        let (order, mut jumps) = (body.reverse_postorder(), Jumps::default());
        let mut labels = Scope::default();
        for (place, &block) in order.iter().enumerate() {
            let next = order.get(place + 1).copied();
            let is_switch = body.terminator(block).is_some_and(|last| body[last].op == Op::Switch);
            let mut targets: Vec<BlockId> = body.successors(block).collect();
            if let Some(fallen_into) = targets.iter().rposition(|&target| Some(target) == next && !is_switch) {
                targets.remove(fallen_into);
            }
            for target in targets {
                if jumps.labels[target].is_empty() {
                    jumps.labels[target] =
                        labels.unique(None, self.names.stem(self.cx.name_text(body[target].name), "block"));
                }
            }
            for phi in body.phis(block) {
                self.define(phi, "").map_err(|error| error.at(module, function, body, phi))?;
                for (value, source) in body[phi].incoming() {
                    // An undefined value is assigned too: reading an unset variable would make all that follows undefined.
                    let edge = jumps.assignments.entry((source, block)).or_default();
                    if edge.last() != Some(&(phi, value)) && value != phi.into() {
                        edge.push((phi, value));
                    }
                }
            }
        }
        for (place, &block) in order.iter().enumerate() {
            if !jumps.labels[block].is_empty() {
                self.code += &format!("{}:;\n", jumps.labels[block]);
            }
            for &id in body[block].insts.iter().filter(|&&id| body[id].op != Op::Phi) {
                let written = match body[id].op.is_terminator() {
                    true => self.terminator(&jumps, block, &body[id], order.get(place + 1).copied()),
                    false => self.statement(id),
                };
                written.map_err(|error| error.at(module, function, body, id))?;
            }
        }
        Ok(())
    }

    fn terminator(&mut self, jumps: &Jumps, block: BlockId, inst: &Inst, next: Option<BlockId>) -> Result<()> {
        let result = self.locals.result.unwrap_or(TypeId::VOID);
        let lines = match (inst.op, &inst.operands[..]) {
            (Op::Return | Op::Unreachable, []) if result == TypeId::VOID => {
                next.map(|_| "return;".into()).into_iter().collect()
            }
            (Op::Return | Op::Unreachable, value) => {
                let value = value.first().copied().unwrap_or_else(|| self.cx.undef(result).into());
                vec![format!("return {};", self.value_as(value, result)?)]
            }
            (Op::Branch, &[Value::Block(target)]) => self.edge(jumps, block, target, next)?,
            (Op::CondBranch, &[condition, Value::Block(yes), Value::Block(no)]) => {
                let (not, taken, other) = if Some(yes) == next && yes != no { ("!", no, yes) } else { ("", yes, no) };
                let taken = compound(&self.edge(jumps, block, taken, None)?);
                let test = format!("if ({not}{}) {taken}", self.value(condition)?);
                [vec![test], self.edge(jumps, block, other, next)?].concat()
            }
            (Op::Switch, &[selector, Value::Block(default), ref cases @ ..]) => {
                let mut lines = vec![format!("switch ({}) {{", self.value(selector)?)];
                for case in cases.chunks_exact(2) {
                    let edge = self.edge(jumps, block, case[1].as_block().unwrap_or(default), None)?;
                    lines.push(format!("case {}: {}", self.value(case[0])?, compound(&edge)));
                }
                let edge = self.edge(jumps, block, default, None)?;
                [lines, vec![format!("default: {}", compound(&edge)), "}".into()]].concat()
            }
            _ => return Err(refusal("this terminator")),
        };
        lines.iter().for_each(|line| self.line(line));
        Ok(())
    }

    /// The statements that lead from one block to another, which need no jump if that one is `next`.
    fn edge(&mut self, jumps: &Jumps, from: BlockId, to: BlockId, next: Option<BlockId>) -> Result<Vec<String>> {
        let assignments = jumps.assignments.get(&(from, to)).map_or(&[][..], Vec::as_slice);
        let (mut saves, mut statements) = (Vec::new(), Vec::new());
        let mut assigned = FxHashSet::default();
        for &(phi, value) in assignments {
            let mut text = self.value_as(value, self.body[phi].ty)?;
            // All phis are assigned at once, so one that reads another gets the value from before.
            if assigned.contains(&value) {
                let (ty, saved) = (self.value_type(self.body[phi].ty)?, self.local_name(self.cx.name("previous")));
                saves.push(format!("{} = {text};", declaration(&ty, &saved)));
                text = saved;
            }
            assigned.insert(Value::Inst(phi));
            statements.push(format!("{} = {text};", self.locals.insts[phi]));
        }
        statements.extend((Some(to) != next).then(|| format!("goto {};", jumps.labels[to])));
        saves.append(&mut statements);
        Ok(saves)
    }
}

fn compound(statements: &[String]) -> String {
    match statements {
        [single] => single.clone(),
        _ => format!("{{ {} }}", statements.join(" ")),
    }
}
