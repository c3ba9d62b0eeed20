//! The body of a function.

use std::ops::{Index, IndexMut};

use super::insts::{Insts, Special};
use super::{Arena, BlockId, Context, Inst, InstId, LoopHint, Op, SideTable, Symbol, TypeId, Value};

/// Blocks and instructions, read by indexing with their handles.
#[derive(Clone, Default, Debug)]
pub struct Body {
    /// The types of the parameters, as in the function's signature.
    pub params: Vec<TypeId>,
    pub insts: Insts,
    pub blocks: Arena<BlockId, Block>,
    /// The blocks in order, from the entry block.
    pub layout: Vec<BlockId>,
}

#[derive(Clone, Default, Debug)]
pub struct Block {
    pub name: Option<Symbol>,
    pub insts: Vec<InstId>,
}

impl Body {
    pub fn new(params: &[TypeId]) -> Self {
        Self { params: params.to_vec(), ..Self::default() }
    }

    /// A body that must never run.
    pub fn unreachable(params: &[TypeId]) -> Self {
        let mut body = Self::new(params);
        let entry = body.append_block(None);
        body.append(entry, Inst::new(Op::Unreachable, TypeId::VOID, &[]));
        body
    }

    /// Adds an empty block at the end of the layout.
    pub fn append_block(&mut self, name: Option<Symbol>) -> BlockId {
        let block = self.blocks.push(Block { name, insts: Vec::new() });
        self.layout.push(block);
        block
    }

    #[inline(always)]
    pub fn append(&mut self, block: BlockId, inst: Inst) -> InstId {
        let id = self.insts.push(inst);
        self.blocks[block].insts.push(id);
        id
    }

    pub fn entry(&self) -> BlockId {
        self.layout[0]
    }

    /// Void for the operands that are no values.
    #[inline(always)]
    pub fn type_of(&self, cx: &Context, value: Value) -> TypeId {
        match value {
            Value::Inst(id) => self.insts[id].ty,
            Value::Param(index) => self.params[index as usize],
            Value::Const(id) => cx.const_type(id),
            Value::Block(_) => TypeId::LABEL,
            Value::Metadata(_) => TypeId::METADATA,
            Value::Literal(_) | Value::String(_) | Value::Type(_) => TypeId::VOID,
        }
    }

    /// The instructions in order.
    pub fn iter(&self) -> impl Iterator<Item = (InstId, &Inst)> {
        self.layout.iter().flat_map(|&block| &self.blocks[block].insts).map(|&id| (id, &self.insts[id]))
    }

    pub fn for_each_mut(&mut self, mut visit: impl FnMut(InstId, &mut Inst)) {
        for &block in &self.layout {
            for &id in &self.blocks[block].insts {
                self.insts.edit(id, |inst| visit(id, inst));
            }
        }
    }

    /// The calls, the SPIR-V forms and the instructions with extras, in order. Much quicker than [`Self::iter`].
    pub fn special(&self) -> impl Iterator<Item = (InstId, &Inst)> {
        self.special_in(Special::all())
    }

    pub fn calls(&self) -> impl Iterator<Item = (InstId, &Inst)> {
        self.special_in(Special::CALL)
    }

    pub fn spirv_forms(&self) -> impl Iterator<Item = (InstId, &Inst)> {
        self.special_in(Special::SPIRV_FORM)
    }

    pub fn with_extras(&self) -> impl Iterator<Item = (InstId, &Inst)> {
        self.special_in(Special::EXTRAS)
    }

    /// The instructions that are special in any of these ways.
    pub fn special_in(&self, ways: Special) -> impl Iterator<Item = (InstId, &Inst)> {
        let blocks = if self.insts.may_have(ways) { &self.layout[..] } else { &[] };
        let ids = blocks.iter().flat_map(|&block| &self.blocks[block].insts);
        ids.filter_map(move |&id| Some((id, self.insts.special(id, ways)?)))
    }

    pub fn for_each_special_mut(&mut self, visit: impl FnMut(&mut Inst)) {
        self.edit_special(Special::all(), visit);
    }

    /// [`Self::special_in`], for changing them.
    pub fn edit_special(&mut self, ways: Special, mut visit: impl FnMut(&mut Inst)) {
        if !self.insts.may_have(ways) {
            return;
        }
        for &block in &self.layout {
            for &id in &self.blocks[block].insts {
                if self.insts.special(id, ways).is_some() {
                    self.insts.edit(id, &mut visit);
                }
            }
        }
    }

    /// The instruction that gives this value.
    pub fn definition(&self, value: Value) -> Option<&Inst> {
        Some(&self.insts[value.as_inst()?])
    }

    pub fn terminator(&self, block: BlockId) -> Option<InstId> {
        self.blocks[block].insts.last().copied().filter(|&id| self.insts[id].op.is_terminator())
    }

    /// Takes the loop hint from a block's terminator, and gives both.
    pub fn take_loop_hint(&mut self, block: BlockId) -> Option<(InstId, LoopHint)> {
        // Looked at first, since lending out every terminator would note them all as special.
        let last = self.terminator(block).filter(|&last| self[last].extras.is_some())?;
        Some((last, self[last].extras_mut().loop_hint.take()?))
    }

    /// The target of each edge out of a block.
    pub fn successors(&self, block: BlockId) -> impl DoubleEndedIterator<Item = BlockId> {
        let operands = self.terminator(block).map_or(&[][..], |id| &self.insts[id].operands);
        operands.iter().filter_map(|operand| operand.as_block())
    }

    pub fn phis(&self, block: BlockId) -> impl Iterator<Item = InstId> {
        self.blocks[block].insts.iter().copied().take_while(|&id| self.insts[id].op == Op::Phi)
    }

    /// How often each instruction's result is used, debug instructions aside.
    pub fn use_counts(&self) -> SideTable<InstId, u32> {
        let mut counts = SideTable::default();
        for (_, inst) in self.iter().filter(|(_, inst)| !inst.op.is_debug()) {
            for used in inst.operands.iter().filter_map(|operand| operand.as_inst()) {
                counts[used] += 1;
            }
        }
        counts
    }

    /// The value that is left when pointer casts and indexing by zero are taken away.
    pub fn strip_pointer_casts(&self, cx: &Context, mut value: Value) -> Value {
        // Bounded, since an unreachable instruction may use itself.
        for _ in 0..self.insts.len() {
            match self.definition(value).and_then(|inst| inst.op.same_address_as(cx, &inst.operands)) {
                Some(source) => value = source,
                None => break,
            }
        }
        value.as_const().map_or(value, |id| cx.strip_pointer_casts(id).into())
    }

    pub fn map_operands(&mut self, mut map: impl FnMut(Value) -> Value) {
        for &block in &self.layout {
            for &id in &self.blocks[block].insts {
                self.insts.operands_mut(id).iter_mut().for_each(|operand| *operand = map(*operand));
            }
        }
    }

    /// Removes the instructions that `keep` declines. A source variable that lived in one becomes optimised out.
    pub fn retain(&mut self, mut keep: impl FnMut(InstId, &Inst) -> bool) {
        let mut removed = SideTable::<InstId, bool>::default();
        for &block in &self.layout {
            self.blocks[block].insts.retain(|&id| {
                let kept = keep(id, &self.insts[id]);
                if !kept {
                    removed[id] = true;
                }
                kept
            });
        }
        self.forget_debug_uses(&removed);
    }

    pub(super) fn forget_debug_uses(&mut self, removed: &SideTable<InstId, bool>) {
        if removed.is_empty() {
            return;
        }
        self.for_each_mut(|_, inst| {
            if inst.op.is_debug() && inst.operands.iter().any(|value| value.as_inst().is_some_and(|id| removed[id])) {
                inst.operands.clear();
            }
        });
    }

    /// Removes those of `candidates` that are pure and unused, and then what only they used.
    pub fn remove_unused(&mut self, candidates: impl IntoIterator<Item = Value>) {
        let mut work: Vec<InstId> = candidates.into_iter().filter_map(Value::as_inst).collect();
        if work.is_empty() {
            return;
        }
        let (mut uses, mut dead) = (self.use_counts(), SideTable::<InstId, bool>::default());
        while let Some(id) = work.pop() {
            if uses[id] == 0 && self.insts[id].op.is_pure() && !std::mem::replace(&mut dead[id], true) {
                for used in self.insts[id].operands.iter().filter_map(|operand| operand.as_inst()) {
                    uses[used] = uses[used].saturating_sub(1);
                    work.push(used);
                }
            }
        }
        self.retain(|id, _| !dead[id]);
    }
}

impl Index<InstId> for Body {
    type Output = Inst;
    #[inline]
    fn index(&self, id: InstId) -> &Inst {
        &self.insts[id]
    }
}

impl IndexMut<InstId> for Body {
    #[inline]
    fn index_mut(&mut self, id: InstId) -> &mut Inst {
        &mut self.insts[id]
    }
}

impl Index<BlockId> for Body {
    type Output = Block;
    #[inline]
    fn index(&self, id: BlockId) -> &Block {
        &self.blocks[id]
    }
}

impl IndexMut<BlockId> for Body {
    #[inline]
    fn index_mut(&mut self, id: BlockId) -> &mut Block {
        &mut self.blocks[id]
    }
}
