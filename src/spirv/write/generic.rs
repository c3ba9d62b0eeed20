//! The IR's SPIR-V forms, whose operands are encoded as the grammar says.

use smallvec::smallvec;
use spirv::Op;

use super::section::push_text;
use super::{Id, Words, Writer};
use crate::error::{Result, bail};
use crate::grammar::{self, ExtInstSet, OperandCursor, OperandKind};
use crate::ir::{Body, Constant, Enumerant, Inst, InstId, SpirvOp, TypeId, Value};
use crate::mapping::extensions::Use;

fn grammar_of(opcode: u32) -> Result<&'static grammar::Instruction> {
    match grammar::instruction(opcode) {
        Some(instruction) => Ok(instruction),
        None => bail!(InvalidInstruction, "SPIR-V has no opcode {opcode}"),
    }
}

impl Writer<'_> {
    /// Returns the result's id, or zero if it has none.
    pub(super) fn write_generic(&mut self, body: &Body, id: InstId, inst: &Inst, op: SpirvOp) -> Result<Id> {
        let opcode = match op {
            SpirvOp::Core(opcode) => opcode.into(),
            SpirvOp::OpenCl(_) => Op::ExtInst as u32,
        };
        let instruction = grammar_of(opcode)?;
        let mut words = Words::new();
        if instruction.has_result_type() {
            words.push(self.type_id(inst.ty)?);
        }
        let result = instruction.has_result().then_some(words.len());
        words.extend(result.map(|_| 0));
        match op {
            SpirvOp::Core(_) => self.push_inputs(&mut words, opcode, &inst.operands)?,
            SpirvOp::OpenCl(number) => {
                let Some(known) = ExtInstSet::OpenClStd.instruction(number.into()) else {
                    bail!(InvalidInstruction, "OpenCL.std has no instruction {number}")
                };
                words.extend([self.opencl_std, number.into()]);
                self.push_operands(&mut words, known.name, OperandCursor::new(known.operands), &inst.operands)?;
            }
        }
        if let Some(position) = result {
            words[position] = self.result_id(id);
        } else if inst.ty != TypeId::VOID {
            bail!(InvalidInstruction, "Op{} has no result", instruction.name);
        }
        self.needs.instruction(&Use { cx: self.cx, body, inst, opcode })?;
        if opcode == Op::CompositeConstruct as u32 {
            self.allow_long_composite(&words);
            self.sections.code.emit_continued(opcode, Op::CompositeConstructContinuedINTEL, &words)?;
        } else {
            self.sections.code.emit_raw(opcode, &words)?;
        }
        Ok(result.map_or(0, |position| words[position]))
    }

    /// Appends the operands that follow an instruction's result.
    pub(super) fn push_inputs(&mut self, words: &mut Words, opcode: u32, values: &[Value]) -> Result<()> {
        let instruction = grammar_of(opcode)?;
        self.push_operands(words, instruction.name, OperandCursor::new(instruction.inputs()), values)
    }

    /// Appends an enumerant or a mask, and its parameters.
    pub(super) fn push_enumerant(&mut self, words: &mut Words, kind: OperandKind, enumerant: &Enumerant) -> Result<()> {
        let mut layout = OperandCursor::new(&[]);
        self.push_literal(words, &mut layout, kind, enumerant.kind)?;
        let name = grammar::enumerant(kind, enumerant.kind).map_or("a mask", |known| known.name);
        self.push_operands(words, name, layout, &enumerant.operands)
    }

    fn push_operands(
        &mut self,
        words: &mut Words,
        owner: &str,
        mut layout: OperandCursor,
        values: &[Value],
    ) -> Result<()> {
        for &value in values {
            let Some(kind) = layout.next_kind() else { bail!(InvalidInstruction, "{owner} has too many operands") };
            match (kind, value) {
                _ if grammar::is_id(kind) => words.push(self.operand_id(value)?),
                (OperandKind::LiteralString, Value::String(text)) => push_text(words, &self.cx[text])?,
                (OperandKind::LiteralString, _) => bail!(InvalidInstruction, "an operand of {owner} must be a string"),
                (_, Value::Literal(word)) => self.push_literal(words, &mut layout, kind, word)?,
                _ => match value.as_const().map(|constant| &self.cx[constant]) {
                    Some(&(Constant::Int(word) | Constant::Float(word))) => {
                        self.push_literal(words, &mut layout, kind, word as u32)?;
                    }
                    _ => bail!(InvalidInstruction, "the {kind:?} operand of {owner} must be a constant number"),
                },
            }
        }
        if !layout.may_end() {
            bail!(InvalidInstruction, "{owner} has too few operands");
        }
        Ok(())
    }

    fn push_literal(
        &mut self,
        words: &mut Words,
        layout: &mut OperandCursor,
        kind: OperandKind,
        word: u32,
    ) -> Result<()> {
        if !layout.accept(kind, word) {
            bail!(InvalidInstruction, "SPIR-V has no {kind:?} {word}");
        }
        if grammar::is_enumeration(kind) {
            self.needs.enumerant(kind, word);
        }
        words.push(word);
        Ok(())
    }

    /// Like [`Self::value_id`], except that a function stands for itself rather than for a pointer to it.
    fn operand_id(&mut self, value: Value) -> Result<Id> {
        if let Value::Const(constant) = value
            && let Constant::Function(function) = self.cx[constant]
        {
            self.note_address(constant);
            return self.function_id(function);
        }
        self.value_id(value)
    }

    pub(super) fn write_non_semantic(&mut self) -> Result<()> {
        let cx = self.cx;
        for instruction in &self.module.spirv.non_semantic {
            let mut words: Words = smallvec![0, 0, self.import(&cx[instruction.set])?, instruction.instruction];
            for &operand in &instruction.operands {
                words.push(self.operand_id(operand)?);
            }
            (words[0], words[1]) = (self.type_id(TypeId::VOID)?, self.fresh_id());
            self.sections.non_semantic.emit(Op::ExtInst, &words)?;
        }
        Ok(())
    }
}
