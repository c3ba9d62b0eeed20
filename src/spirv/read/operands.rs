//! Instructions and enumerants that stay in SPIR-V form, decoded by the grammar alone.

use super::ids::Entry;
use super::{Id, Reader, split};
use crate::error::{Result, bail};
use crate::grammar::{self, ExtInstSet, LogicalOperand, OperandKind};
use crate::ir::{Enumerant, Inst, NonSemantic, Op, Operands, SpirvOp, TypeId, Value};
use crate::spirv::words::{self, Malformed, RawInstruction};

impl Reader<'_, '_> {
    pub(super) fn operands(&mut self, grammar: &'static [LogicalOperand], words: &[u32]) -> Result<Operands> {
        let mut values = Operands::new();
        for operand in words::Operands::new(grammar, words) {
            let operand = operand?;
            match operand.kind {
                kind if grammar::is_id(kind) => values.push(self.any_operand(operand.value)?),
                OperandKind::LiteralString => values.push(Value::String(self.text(operand.words)?)),
                _ => values.extend(operand.words.iter().map(|&word| Value::Literal(word))),
            }
        }
        Ok(values)
    }

    pub(super) fn any_operand(&mut self, id: Id) -> Result<Value> {
        match self.resolve(id)? {
            Entry::Type(ty) => Ok(Value::Type(ty)),
            Entry::String(text) => Ok(Value::String(text)),
            _ => self.value(id),
        }
    }

    /// A decoration or an execution mode, whose ids are those of module scope.
    pub(super) fn enumerant(&mut self, kind: OperandKind, value: u32, words: &[u32]) -> Result<Enumerant> {
        let known = grammar::enumerant(kind, value).ok_or(Malformed::UnknownValue(kind, value))?;
        let operands = self.operands(known.parameters, words)?.into_vec();
        if operands.iter().any(|operand| matches!(operand, Value::Inst(_) | Value::Param(_))) {
            bail!(InvalidModule, "an operand of {} is not a constant", known.name);
        }
        Ok(Enumerant { kind: value, operands })
    }

    /// Each bit of a mask with its operands, and the words after the last of those.
    pub(super) fn mask_bits<'w>(
        &mut self,
        kind: OperandKind,
        mask: u32,
        mut words: &'w [u32],
    ) -> Result<(Vec<Enumerant>, &'w [u32])> {
        let mut bits = Vec::new();
        for bit in grammar::bits(mask) {
            let count = grammar::enumerant(kind, bit).ok_or(Malformed::UnknownValue(kind, bit))?.parameters.len();
            let (own, rest) = words.split_at_checked(count).ok_or(Malformed::MissingOperand)?;
            bits.push(self.enumerant(kind, bit, own)?);
            words = rest;
        }
        Ok((bits, words))
    }

    /// `inputs` are the words after the result.
    pub(super) fn spirv_form(&mut self, opcode: u32, ty: Id, inputs: &[u32]) -> Result<Value> {
        let grammar = grammar::instruction(opcode).ok_or(Malformed::UnknownOpcode(opcode))?;
        let result = if grammar.has_result_type() { self.ty(ty)? } else { TypeId::VOID };
        let inputs = self.repair_memory_operands(opcode, inputs);
        let mut operands = self.operands(grammar.inputs(), &inputs)?;
        self.repair_operands(opcode, &mut operands);
        let signature = self.encoded_signature(ty, result, &inputs, &operands);
        let op = Op::Spirv { op: SpirvOp::Core(opcode as u16), signature };
        Ok(self.push(Inst { operands, ..Inst::new(op, result, &[]) }))
    }

    /// The true types of an instruction whose result or first operand is of 8- or 4-bit floats.
    fn encoded_signature(&self, ty: Id, result: TypeId, inputs: &[u32], operands: &[Value]) -> Option<TypeId> {
        if !self.involves_encoded(ty, inputs) {
            return None;
        }
        let mut params: Vec<TypeId> = operands.iter().map(|&operand| self.type_of(operand)).collect();
        if let (Some(first), Some(&encoded)) = (params.first_mut(), self.encoded.get(inputs.first()?)) {
            *first = encoded;
        }
        Some(self.cx.function_type(self.encoded.get(&ty).copied().unwrap_or(result), &params))
    }

    pub(super) fn involves_encoded(&self, ty: Id, inputs: &[u32]) -> bool {
        !self.encoded.is_empty() && inputs.first().into_iter().chain([&ty]).any(|id| self.encoded.contains_key(id))
    }

    /// An `OpExtInst` in a function.
    pub(super) fn extended_instruction(&mut self, raw: RawInstruction) -> Result<()> {
        let ([ty, id, set, number], inputs) = split(raw.words)?;
        let set = self.instruction_set(set)?;
        if set != Some(ExtInstSet::OpenClStd) {
            self.ids.define(id, Entry::Extended(raw.offset as u32))?;
            return match set {
                None | Some(ExtInstSet::AuxData) => Ok(()),
                Some(_) => self.debug_in_function(raw),
            };
        }
        let Some(known) = ExtInstSet::OpenClStd.instruction(number) else {
            bail!(InvalidModule, "OpenCL.std has no instruction {number}");
        };
        self.require_block()?;
        let (result, operands) = (self.ty(ty)?, self.operands(known.operands, inputs)?);
        let op = Op::Spirv { op: SpirvOp::OpenCl(number as u16), signature: None };
        let value = self.push(Inst { operands, ..Inst::new(op, result, &[]) });
        self.define_result(ty, id, value)
    }

    pub(super) fn read_auxiliary_data(&mut self) -> Result<()> {
        for id in std::mem::take(&mut self.outline.auxiliary_data) {
            if let Some(extended) = self.extended(id).filter(|_| self.options.preserve_auxdata) {
                let operands = extended.operands.iter().map(|&id| self.any_operand(id)).collect::<Result<_>>()?;
                let set = self.cx.symbol(ExtInstSet::AuxData.name());
                self.module.spirv.non_semantic.push(NonSemantic { set, instruction: extended.number, operands });
            }
        }
        Ok(())
    }
}
