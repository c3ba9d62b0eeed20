//! Blocks, terminators and phis.

use spirv::Op as Code;

use super::ids::Entry;
use super::{Id, Reader, exactly, split};
use crate::error::{Error, ErrorKind, Result, bail};
use crate::grammar;
use crate::ir::{Block, BlockId, Inst, LoopControl, LoopHint, Op, Operands, SideTable, TypeId, Value};
use crate::spirv::words::RawInstruction;

impl<'a> Reader<'a, '_> {
    fn block(&mut self, id: Id) -> Result<BlockId> {
        let slot = self.ids.get(id);
        match slot.entry {
            Entry::Block(block) => Ok(block),
            Entry::Unknown => {
                let block = self.frame.body.blocks.push(Block { name: slot.name, insts: Vec::new() });
                self.define_local(id, Entry::Block(block))?;
                Ok(block)
            }
            _ => Err(self.wrong_kind(id, "a label")),
        }
    }

    pub(super) fn begin_block(&mut self, id: Id) -> Result<()> {
        if self.frame.block.is_some() {
            bail!(InvalidModule, "the block before this one has no terminator");
        }
        let block = self.block(id)?;
        if !self.frame.body[block].insts.is_empty() {
            bail!(InvalidModule, "%{id} is defined twice");
        }
        self.frame.body.layout.push(block);
        self.frame.block = Some(block);
        Ok(())
    }

    pub(super) fn terminator(&mut self, code: Code, words: &[u32]) -> Result<()> {
        let new = |op, operands: &[Value]| Inst::new(op, TypeId::VOID, operands);
        let mut inst = match code {
            Code::Branch => new(Op::Branch, &[self.block(exactly::<1>(words)?[0])?.into()]),
            Code::BranchConditional => {
                let ([condition, if_true, if_false], _weights) = split(words)?;
                new(
                    Op::CondBranch,
                    &[self.value(condition)?, self.block(if_true)?.into(), self.block(if_false)?.into()],
                )
            }
            Code::Switch => Inst { operands: self.switch_operands(words)?, ..new(Op::Switch, &[]) },
            Code::ReturnValue => new(Op::Return, &self.values::<1>(words)?),
            Code::Return => new(Op::Return, &self.values::<0>(words)?),
            _ => new(Op::Unreachable, &self.values::<0>(words)?),
        };
        if let Some(hint) = self.frame.loop_hint.take() {
            inst.extras_mut().loop_hint = Some(hint);
        }
        self.push(inst);
        self.debug_end_block();
        self.frame.block = None;
        Ok(())
    }

    fn switch_operands(&mut self, words: &[u32]) -> Result<Operands> {
        let ([selector, default], cases) = split(words)?;
        let mut operands = Operands::from_slice(&[self.value(selector)?, self.block(default)?.into()]);
        let ty = self.type_of(operands[0]);
        let Some(bits) = self.cx.int_bits(ty) else { return Err(self.wrong_kind(selector, "an integer")) };
        let width = bits.div_ceil(32) as usize;
        for case in cases.chunks(width + 1) {
            let (literal, target) = case.split_at(width.min(case.len()));
            operands.extend([self.number(ty, literal)?.into(), self.block(exactly::<1>(target)?[0])?.into()]);
        }
        Ok(operands)
    }

    pub(super) fn note_loop(&mut self, code: Code, mut words: &[u32]) -> Result<()> {
        let mut structure = None;
        if code == Code::LoopMerge {
            let ([merge, latch], rest) = split(words)?;
            (structure, words) = (Some((self.block(merge)?, self.block(latch)?)), rest);
        }
        let ([mask], parameters) = split(words)?;
        self.frame.loop_hint = Some(LoopHint { control: LoopControl::with_literals(mask, parameters), structure });
        Ok(())
    }

    /// A loop control may name values that are defined inside the loop, so its words are decoded last.
    fn finish_loop_hints(&mut self) -> Result<()> {
        for block in self.frame.body.blocks.ids() {
            let Some((last, mut hint)) = self.frame.body.take_loop_hint(block) else { continue };
            let parameters = hint.control.operands.iter().filter_map(|word| word.as_literal());
            let words: Vec<u32> = std::iter::once(hint.control.kind).chain(parameters).collect();
            let grammar = grammar::instruction(Code::LoopMerge as u32).map_or(&[][..], |merge| &merge.operands[2..]);
            hint.control.operands = self.operands(grammar, &words)?[1..].to_vec();
            self.frame.body[last].extras_mut().loop_hint = Some(hint);
        }
        Ok(())
    }

    pub(super) fn phi(&mut self, ty: TypeId, raw: RawInstruction<'a>) -> Value {
        let mut builder = self.builder();
        let (block, phi) = (builder.block, builder.emit(Op::Phi, ty, &[]));
        self.frame.phis.extend(phi.as_inst().map(|phi| (block, phi, raw)));
        phi
    }

    /// Checks that every block is there, and gives each phi one pair for each edge, as LLVM has them.
    pub(super) fn finish_control_flow(&mut self) -> Result<()> {
        if self.frame.block.is_some() {
            bail!(InvalidModule, "the last block has no terminator");
        }
        if self.frame.body.layout.len() != self.frame.body.blocks.len() {
            bail!(InvalidModule, "an instruction names a label that the function does not have");
        }
        self.finish_loop_hints()?;
        if self.frame.phis.is_empty() {
            return Ok(());
        }
        let predecessors = self.frame.body.predecessors();
        let mut edges = SideTable::<BlockId, usize>::default();
        for (block, phi, raw) in std::mem::take(&mut self.frame.phis) {
            predecessors[block].iter().for_each(|&source| edges[source] += 1);
            self.frame.body[phi].operands = self.incoming(raw.words, &mut edges).map_err(|error| raw.locate(error))?;
            if predecessors[block].iter().any(|&source| edges[source] > 0) {
                let error = Error::new(ErrorKind::InvalidModule, "a predecessor has no value");
                return Err(raw.locate(error));
            }
        }
        Ok(())
    }

    /// Takes from `edges` those that it finds a value for.
    fn incoming(&mut self, words: &[u32], edges: &mut SideTable<BlockId, usize>) -> Result<Operands> {
        let mut operands = Operands::with_capacity(words.len() - 2);
        for pair in split::<2>(words)?.1.chunks(2) {
            let [value, label] = exactly(pair)?;
            let Entry::Block(source) = self.ids.get(label).entry else { return Err(self.wrong_kind(label, "a label")) };
            let value = self.value(value)?;
            (0..std::mem::take(&mut edges[source])).for_each(|_| operands.extend([value, source.into()]));
        }
        Ok(operands)
    }
}
