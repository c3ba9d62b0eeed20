//! Replacing calls with the bodies of their callees.

use super::*;

/// The most instructions that inlining may add to one function.
pub const MAX_INLINED_INSTRUCTIONS: usize = 1 << 20;

impl Module<'_> {
    /// Inlines the calls of defined functions that are `wanted`, also those that this brings in. Inlined code has the
    /// source location of the call. If it recurses or grows past the limit, the body is of no use and the error is the callee.
    pub fn inline_calls(&mut self, body: &mut Body, wanted: impl Fn(&Self, &Inst) -> bool) -> Result<(), FunctionId> {
        let limit = body.insts.len() + MAX_INLINED_INSTRUCTIONS;
        let (mut ends_in, mut allocas) = (SideTable::<BlockId, Option<BlockId>>::default(), Vec::new());
        let mut work: Vec<(BlockId, usize)> = body.layout.iter().map(|&block| (block, 0)).collect();
        while let Some((start, depth)) = work.pop() {
            let mut block = start;
            for id in std::mem::take(&mut body[start].insts) {
                let callee = self.callee(&body[id]).filter(|_| wanted(self, &body[id]));
                let Some((callee, Some(code))) = callee.map(|callee| (callee, self.functions[callee].body.clone()))
                else {
                    body[block].insts.push(id);
                    continue;
                };
                // A body that is lent out is empty: this is the caller itself.
                let is_recursive = code.layout.is_empty() || depth > self.functions.bound();
                if is_recursive || body.insts.len() + code.insts.len() > limit {
                    return Err(callee);
                }
                let location = body[id].location;
                let mut builder = Builder { location, ..Builder::new(self.cx, body, block) };
                let arguments = self.pass_arguments(&mut builder, callee, id);
                block = builder.new_block("inlined.end");
                let copy = copy_body(&mut builder, code, &arguments, block);
                work.extend(copy.blocks.into_iter().map(|block| (block, depth + 1)));
                allocas.extend(copy.allocas);
                if body[id].ty != TypeId::VOID {
                    body[id] = Inst { name: body[id].name, ..Inst::new(Op::Phi, body[id].ty, &copy.returns) };
                    body[block].insts.push(id);
                }
            }
            ends_in[start] = Some(block);
        }
        let entry = body.entry();
        body[entry].insts.splice(0..0, allocas);
        body.for_each_mut(|_, inst| {
            for operand in inst.operands.iter_mut().filter(|_| inst.op == Op::Phi) {
                *operand = operand.as_block().and_then(|block| ends_in[block]).map_or(*operand, Value::Block);
            }
        });
        body.remove_unreachable_blocks();
        Ok(())
    }

    /// The arguments of a call, with a copy of each that is `byval`.
    fn pass_arguments(&mut self, builder: &mut Builder, callee: FunctionId, call: InstId) -> Vec<Value> {
        let (cx, mut arguments) = (self.cx, builder.body[call].arguments().to_vec());
        for (argument, attributes) in arguments.iter_mut().zip(&cx[self.functions[callee].attributes].params) {
            let Some(ty) = attributes.ty("byval") else { continue };
            let layout = self.layout();
            let copy = builder.alloca(ty, attributes.int("align").unwrap_or(1).max(layout.align(ty)) as u32);
            let size = cx.int(self.size_type(), layout.size(ty)).into();
            builder.call_intrinsic(
                self,
                Intrinsic::Memcpy,
                TypeId::VOID,
                &[copy, *argument, size, cx.bool(false).into()],
            );
            let is_private = cx.address_space(builder.type_of(*argument)) == Some(AddressSpace::PRIVATE);
            *argument =
                if is_private { copy } else { builder.cast(CastOp::AddrSpaceCast, copy, builder.type_of(*argument)) };
        }
        arguments
    }
}

struct Inlined {
    blocks: Vec<BlockId>,
    /// In no block yet.
    allocas: Vec<InstId>,
    /// The operands of a phi of the results.
    returns: Vec<Value>,
}

/// Ends the builder's block with a jump to a copy of `code`, whose returns go to `after`.
fn copy_body(builder: &mut Builder, mut code: Body, arguments: &[Value], after: BlockId) -> Inlined {
    // Its variables are described in a scope that the caller does not have.
    code.retain(|_, inst| !inst.op.is_debug());
    let allocas = code.take_static_allocas(builder.cx);
    let (first_inst, first_block) = (builder.body.insts.len(), builder.body.blocks.len());
    let new_inst = |id: InstId| InstId::new(first_inst + id.index());
    let new_block = |id: BlockId| BlockId::new(first_block + id.index());
    for (_, inst) in code.insts.iter() {
        let mut inst = Inst { location: builder.location, ..inst.clone() };
        for operand in &mut inst.operands {
            *operand = match *operand {
                Value::Inst(id) => new_inst(id).into(),
                Value::Block(id) => new_block(id).into(),
                Value::Param(index) => arguments
                    .get(index as usize)
                    .copied()
                    .unwrap_or_else(|| builder.cx.undef(code.params[index as usize]).into()),
                other => other,
            };
        }
        forget_alias_scopes(&mut inst);
        builder.body.insts.push(inst);
    }
    for (_, block) in code.blocks.iter() {
        builder
            .body
            .blocks
            .push(Block { name: block.name, insts: block.insts.iter().copied().map(new_inst).collect() });
    }
    let blocks: Vec<BlockId> = code.layout.iter().copied().map(new_block).collect();
    builder.body.layout.extend(&blocks);
    builder.branch(blocks[0]);
    let mut returns = Vec::new();
    for &block in &blocks {
        if let Some(last) = builder.body.terminator(block).filter(|&last| builder.body[last].op == Op::Return) {
            let last = &mut builder.body[last];
            returns.extend(last.operands.iter().flat_map(|&value| [value, block.into()]));
            (last.op, last.operands) = (Op::Branch, Operands::from_slice(&[after.into()]));
        }
    }
    Inlined { blocks, allocas: allocas.into_iter().map(new_inst).collect(), returns }
}

/// What they promise holds within one call, and not between two copies of it.
fn forget_alias_scopes(inst: &mut Inst) {
    use spirv::{Decoration, MemoryAccess};
    if let Some(extras) = &mut inst.extras {
        extras.memory_access.retain(|access| access.kind != MemoryAccess::NO_ALIAS_INTEL_MASK.bits());
        extras.decorations.retain(|decoration| decoration.kind != Decoration::NoAliasINTEL as u32);
    }
}
