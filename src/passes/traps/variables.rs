//! Carrying values from one side of a cut to the other.

use super::unwind::placeholder;
use crate::ir::*;

/// A private variable, which is zero at first if its type allows. Most become values again at the end.
#[derive(Clone, Copy)]
pub struct Variable {
    pub address: Value,
    ty: TypeId,
    flags: Flags,
}

impl Variable {
    /// The builder must be in the entry block.
    pub fn new(builder: &mut Builder, name: &str, ty: TypeId) -> Self {
        let address =
            builder.emit(Op::Alloca { allocated: ty, align: 0 }, builder.cx.pointer_to(ty, AddressSpace::PRIVATE), &[]);
        let variable = Self { address: builder.named(address, name), ty, flags: Flags::empty() };
        variable.set(builder, placeholder(builder.cx, ty));
        variable
    }

    /// No optimiser may assume what it holds.
    pub fn opaque(self) -> Self {
        Self { flags: Flags::VOLATILE, ..self }
    }

    pub fn get(self, builder: &mut Builder) -> Value {
        builder.insert(Inst {
            flags: self.flags,
            ..Inst::new(Op::Load { align: 0, atomic: None }, self.ty, &[self.address])
        })
    }

    pub fn set(self, builder: &mut Builder, value: impl Into<Value>) {
        builder.store(value, self.address, 0);
    }
}

/// Passes through a variable each value whose definition no longer dominates its use.
pub fn restore_dominance(cx: &Context, body: &mut Body) {
    let (entry, dominators) = (body.entry(), Dominators::new(body, &body.predecessors()));
    let mut homes = SideTable::<InstId, Option<BlockId>>::default();
    for &block in &body.layout {
        body[block].insts.iter().for_each(|&id| homes[id] = Some(block));
    }
    // Each use that is out of reach, by the instruction before which its value is needed.
    let mut reloads = SideTable::<InstId, Vec<(InstId, usize)>>::default();
    let mut is_spilled = SideTable::<InstId, bool>::default();
    let mut lost_by_debugger = Vec::new();
    for (user, inst) in body.iter() {
        for (position, used) in inst.operands.iter().enumerate().filter_map(|(at, used)| Some((at, used.as_inst()?))) {
            let source =
                inst.operands.get(position + 1).and_then(|next| next.as_block()).filter(|_| inst.op == Op::Phi);
            let needed_at = source.and_then(|source| body.terminator(source)).unwrap_or(user);
            if homes[used].zip(homes[needed_at]).is_some_and(|(home, block)| dominators.dominates(home, block)) {
                continue;
            } else if inst.op.is_debug() {
                lost_by_debugger.push(user);
            } else {
                reloads[needed_at].push((user, position));
                is_spilled[used] = true;
            }
        }
    }
    lost_by_debugger.into_iter().for_each(|id| body[id].operands.clear());

    let spilled: Vec<InstId> = body.iter().map(|(id, _)| id).filter(|&id| is_spilled[id]).collect();
    let mut variables = SideTable::<InstId, Option<Variable>>::default();
    let jump = body[entry].insts.pop();
    let builder = &mut Builder::new(cx, body, entry);
    for id in spilled {
        variables[id] = Some(Variable::new(builder, cx.name_text(builder.body[id].name), builder.body[id].ty));
    }
    builder.body[entry].insts.extend(jump);
    for block in builder.body.layout.clone() {
        builder.block = block;
        let mut unsaved = Vec::new();
        for id in std::mem::take(&mut builder.body[block].insts) {
            if builder.body[id].op != Op::Phi {
                unsaved.drain(..).for_each(|(variable, value): (Variable, InstId)| variable.set(builder, value));
            }
            for &(user, position) in &reloads[id] {
                if let Some(variable) = builder.body[user].operands[position].as_inst().and_then(|used| variables[used])
                {
                    builder.body[user].operands[position] = variable.get(builder);
                }
            }
            builder.body[block].insts.push(id);
            unsaved.extend(variables[id].map(|variable| (variable, id)));
        }
    }
}
