//! Replacing instructions in one linear walk of a body.

use super::*;
use crate::error::Result;

/// What becomes of an instruction. Whatever the builder was given goes before it.
pub enum Rewrite {
    /// It stays, perhaps changed in place.
    Keep,
    /// It goes, and its users take this value. A new instruction without a name inherits the name.
    Replace(Value),
    /// [`Self::Replace`], by a value whose handle the caller keeps nowhere. If that is the last instruction that was
    /// made, it moves to the old handle, so that the body does not grow and no user changes.
    Become(Value),
    /// It goes, and has no users.
    Remove,
}

/// The state of one walk. The caller looks at each instruction that `next` yields, and answers with `apply`.
///
/// The builder may add blocks and move to one: the rest of the old block then continues there, and the phis of its
/// successors follow.
pub struct Rewriter<'b, 'cx> {
    pub builder: Builder<'b, 'cx>,
    old_layout: std::vec::IntoIter<BlockId>,
    /// The block that is being rewritten, its old instructions, and how many of them are done.
    source: Option<BlockId>,
    pending: Vec<InstId>,
    done: usize,
    first_new: usize,
    /// Where the instructions start that were made for the current one.
    made_from: usize,
    replacements: SideTable<InstId, Option<Value>>,
    removed: SideTable<InstId, bool>,
    /// For each block that was split, the one that now has its terminator.
    ends_in: SideTable<BlockId, Option<BlockId>>,
}

impl<'b, 'cx> Rewriter<'b, 'cx> {
    pub fn new(cx: &'cx Context, body: &'b mut Body) -> Self {
        let (entry, first_new) = (body.entry(), body.insts.len());
        Self {
            old_layout: std::mem::take(&mut body.layout).into_iter(),
            builder: Builder::new(cx, body, entry),
            source: None,
            pending: Vec::new(),
            done: 0,
            first_new,
            made_from: first_new,
            replacements: SideTable::default(),
            removed: SideTable::default(),
            ends_in: SideTable::default(),
        }
    }

    /// The next instruction that is `wanted`, with the replacements so far made in its operands.
    #[inline]
    pub fn next(&mut self, mut wanted: impl FnMut(&Inst) -> bool) -> Option<InstId> {
        loop {
            let (body, rest) = (&mut *self.builder.body, &self.pending[self.done..]);
            let skipped = rest.iter().position(|&id| wanted(&body[id])).unwrap_or(rest.len());
            body[self.builder.block].insts.extend_from_slice(&rest[..skipped]);
            self.done += skipped;
            if let Some(&id) = rest.get(skipped) {
                self.done += 1;
                body[id].operands.iter_mut().for_each(|operand| *operand = resolve(&self.replacements, *operand));
                (self.builder.location, self.made_from) = (body[id].location, body.insts.len());
                return Some(id);
            }
            self.enter_next_block()?;
        }
    }

    fn enter_next_block(&mut self) -> Option<()> {
        if let Some(source) = self.source.take().filter(|&source| source != self.builder.block) {
            self.ends_in[source] = Some(self.builder.block);
        }
        let block = self.old_layout.next()?;
        let body = &mut *self.builder.body;
        body.layout.push(block);
        self.pending.clear();
        self.pending.append(&mut body[block].insts);
        (self.source, self.done, self.builder.block) = (Some(block), 0, block);
        Some(())
    }

    pub fn apply(&mut self, id: InstId, rewrite: Rewrite) {
        let body = &mut *self.builder.body;
        match rewrite {
            Rewrite::Keep => body[self.builder.block].insts.push(id),
            Rewrite::Remove => self.removed[id] = true,
            Rewrite::Become(value) => {
                let last = InstId::new(body.insts.len() - 1);
                let ends_block = body[self.builder.block].insts.last() == Some(&last);
                if value != last.into() || last.index() < self.made_from || !ends_block || body[last].op == Op::Phi {
                    return self.apply(id, Rewrite::Replace(value));
                }
                body[self.builder.block].insts.pop();
                body.insts.move_last_to(id);
                body[self.builder.block].insts.push(id);
            }
            Rewrite::Replace(value) => {
                if let Some(new) = value.as_inst().filter(|new| new.index() >= self.first_new)
                    && body[new].ty != TypeId::VOID
                {
                    body[new].name = body[new].name.or(body[id].name);
                }
                // Only unreachable code can stand for itself.
                let value = resolve(&self.replacements, value);
                let cyclic = value == Value::Inst(id);
                self.replacements[id] = Some(if cyclic { self.builder.cx.undef(body[id].ty).into() } else { value });
            }
        }
    }

    /// Keeps the instructions that were not visited, and updates every use.
    pub fn finish(mut self) {
        self.next(|_| false);
        let body = self.builder.body;
        if !self.replacements.is_empty() {
            body.map_operands(|value| resolve(&self.replacements, value));
        }
        if !self.ends_in.is_empty() {
            body.for_each_mut(|id, inst| {
                if inst.op == Op::Phi && id.index() < self.first_new {
                    for operand in &mut inst.operands {
                        *operand =
                            operand.as_block().and_then(|block| self.ends_in[block]).map_or(*operand, Value::Block);
                    }
                }
            });
        }
        body.forget_debug_uses(&self.removed);
    }
}

impl<'cx> Module<'cx> {
    /// Lets `rewrite` replace each `wanted` direct call, given its callee.
    pub fn rewrite_calls(
        &mut self,
        wanted: impl Fn(&Self, &Inst) -> bool,
        mut rewrite: impl FnMut(&mut Self, &mut Builder<'_, 'cx>, InstId, FunctionId) -> Rewrite,
    ) {
        for function in self.functions.ids() {
            self.with_body(function, |module, body| {
                if !body.calls().any(|(_, inst)| wanted(module, inst)) {
                    return;
                }
                let mut rewriter = Rewriter::new(module.cx, body);
                while let Some(id) = rewriter.next(|inst| wanted(module, inst)) {
                    let (callee, builder) = (module.callee(&rewriter.builder.body[id]), &mut rewriter.builder);
                    let outcome = callee.map_or(Rewrite::Keep, |callee| rewrite(module, builder, id, callee));
                    rewriter.apply(id, outcome);
                }
                rewriter.finish();
            });
        }
    }
}

#[inline]
fn resolve(replacements: &SideTable<InstId, Option<Value>>, mut value: Value) -> Value {
    while let Some(replacement) = value.as_inst().and_then(|id| replacements[id]) {
        value = replacement;
    }
    value
}

/// Lets `rewrite` replace each `wanted` instruction of the module. Its error gets the function and the instruction.
pub fn rewrite_module<'cx>(
    module: &mut Module<'cx>,
    wanted: impl Fn(&Module<'cx>, &Inst) -> bool,
    mut rewrite: impl FnMut(&mut Module<'cx>, &mut Builder<'_, 'cx>, InstId) -> Result<Rewrite>,
) -> Result<()> {
    module.functions.ids().into_iter().try_for_each(|id| rewrite_function(module, id, &wanted, &mut rewrite))
}

/// [`rewrite_module`], but quicker, where only special instructions are `wanted`: see `Body::special`.
pub fn rewrite_special<'cx>(
    module: &mut Module<'cx>,
    wanted: impl Fn(&Module<'cx>, &Inst) -> bool,
    mut rewrite: impl FnMut(&mut Module<'cx>, &mut Builder<'_, 'cx>, InstId) -> Result<Rewrite>,
) -> Result<()> {
    let concerned = module.bodies().filter(|(_, body)| body.special().any(|(_, inst)| wanted(module, inst)));
    let functions: Vec<FunctionId> = concerned.map(|(id, _)| id).collect();
    functions.into_iter().try_for_each(|id| rewrite_function(module, id, &wanted, &mut rewrite))
}

/// [`rewrite_module`] for one function.
pub fn rewrite_function<'cx>(
    module: &mut Module<'cx>,
    function: FunctionId,
    wanted: impl Fn(&Module<'cx>, &Inst) -> bool,
    mut rewrite: impl FnMut(&mut Module<'cx>, &mut Builder<'_, 'cx>, InstId) -> Result<Rewrite>,
) -> Result<()> {
    let walked = module.with_body(function, |module, body| {
        if !body.iter().any(|(_, inst)| wanted(module, inst)) {
            return Ok(());
        }
        let mut rewriter = Rewriter::new(module.cx, body);
        while let Some(id) = rewriter.next(|inst| wanted(module, inst)) {
            match rewrite(module, &mut rewriter.builder, id) {
                Ok(outcome) => rewriter.apply(id, outcome),
                Err(error) => {
                    rewriter.apply(id, Rewrite::Keep);
                    rewriter.finish();
                    return Err(error.at(module, function, body, id));
                }
            }
        }
        rewriter.finish();
        Ok(())
    });
    walked.unwrap_or(Ok(()))
}
