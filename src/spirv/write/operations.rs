//! Ordinary operations, as instructions and as constant expressions.

use spirv::Op;

use super::{Id, Words, Writer};
use crate::error::{Result, bail};
use crate::ir::{self, AddressSpace, Body, CastOp, Inst, InstId, TypeId, Value};
use crate::mapping::extensions::Use;
use crate::mapping::operations::{logical_opcode, opcode, pointer_opcode};
use crate::options::SpirvVersion;

impl Writer<'_> {
    /// Returns the result's id, or zero if it has none.
    pub(super) fn write_operation(&mut self, body: &Body, id: InstId, inst: &Inst) -> Result<Id> {
        let has_result = inst.ty != TypeId::VOID;
        let mut words = Words::new();
        if has_result {
            words.push(0);
            words.push(0);
        }
        let op = match inst.op {
            ir::Op::Load { .. } | ir::Op::Store { .. } => self.push_access(&mut words, body, inst)?,
            _ => self.push_operation(&mut words, body, &inst.op, inst.ty, &inst.operands)?,
        };
        if has_result {
            (words[0], words[1]) = (self.type_id(inst.ty)?, self.result_id(id));
        }
        self.needs.instruction(&Use { cx: self.cx, body, inst, opcode: op as u32 })?;
        self.sections.code.emit(op, &words)?;
        Ok(if has_result { words[1] } else { 0 })
    }

    /// Chooses the instruction, and appends its operands.
    pub(super) fn push_operation(
        &mut self,
        words: &mut Words,
        body: &Body,
        op: &ir::Op,
        ty: TypeId,
        operands: &[Value],
    ) -> Result<Op> {
        let cx = self.cx;
        let first_type = operands.first().map_or(TypeId::VOID, |&first| body.type_of(cx, first));
        let lane = |index: Value| {
            let lane = cx.as_int(index).filter(|&lane| lane < cx.member_count(first_type).unwrap_or(0))?;
            Some(Value::Literal(lane as u32))
        };
        let (op, operands) = match (op, operands) {
            (ir::Op::Return, [_]) => (Op::ReturnValue, operands),
            (ir::Op::Switch, _) => return self.push_switch(words, operands),
            (&ir::Op::Gep { source, in_bounds }, [_, _, ..]) => {
                (self.access_chain(words, first_type, ty, source, in_bounds)?, operands)
            }
            (ir::Op::Gep { .. }, _) => (self.reinterpretation(first_type, ty)?, operands),
            (ir::Op::Cast(CastOp::AddrSpaceCast), _) => (self.space_cast(first_type, ty)?, operands),
            (ir::Op::ExtractElement, &[vector, index]) if lane(index).is_some() => {
                (Op::CompositeExtract, &[vector, lane(index).unwrap_or(index)][..])
            }
            (ir::Op::InsertElement, &[vector, element, index]) if lane(index).is_some() => {
                (Op::CompositeInsert, &[element, vector, lane(index).unwrap_or(index)][..])
            }
            (ir::Op::InsertValue, &[aggregate, member, ref indices @ ..]) => {
                self.push_values(words, &[member, aggregate])?;
                (Op::CompositeInsert, indices)
            }
            _ => (self.plain_opcode(op, first_type, ty)?, operands),
        };
        self.push_values(words, operands)?;
        Ok(op)
    }

    #[inline]
    pub(super) fn push_values(&mut self, words: &mut Words, values: &[Value]) -> Result<()> {
        for &value in values {
            words.push(if let Value::Literal(word) = value { word } else { self.value_id(value)? });
        }
        Ok(())
    }

    fn plain_opcode(&mut self, op: &ir::Op, operand: TypeId, result: TypeId) -> Result<Op> {
        let cx = self.cx;
        let found = match op {
            ir::Op::Binary(_) | ir::Op::ICmp(_) if cx.scalar(operand) == TypeId::BOOL => logical_opcode(op),
            ir::Op::ICmp(_) if cx.is_pointer(cx.scalar(operand)) => pointer_opcode(op),
            ir::Op::Cast(_) if cx.scalar(operand) == TypeId::BOOL || cx.scalar(result) == TypeId::BOOL => None,
            ir::Op::Select => {
                let is_plain = cx.lanes(operand) == cx.lanes(result) && cx.member_count(cx.scalar(result)).is_none();
                if !is_plain {
                    self.needs.version(SpirvVersion::V1_4.word(), "a select of whole composites");
                }
                opcode(op)
            }
            _ => opcode(op),
        };
        match found {
            Some(found) => Ok(found),
            None => bail!(InvalidInstruction, "SPIR-V has no instruction for this operation on these types"),
        }
    }

    fn push_switch(&mut self, words: &mut Words, operands: &[Value]) -> Result<Op> {
        let (head, cases) = operands.split_at(2);
        self.push_values(words, head)?;
        for &operand in cases {
            match operand {
                Value::Const(case) => self.push_number(words, case)?,
                target => words.push(self.value_id(target)?),
            }
        }
        Ok(Op::Switch)
    }

    /// The instruction that keeps a value's bits.
    fn reinterpretation(&mut self, from: TypeId, to: TypeId) -> Result<Op> {
        Ok(if self.type_id(from)? == self.type_id(to)? { Op::CopyObject } else { Op::Bitcast })
    }

    fn space_cast(&mut self, from: TypeId, to: TypeId) -> Result<Op> {
        use AddressSpace as Space;
        let space = |ty| self.plain_space(self.cx.address_space(ty).unwrap_or_default());
        Ok(match (space(from), space(to)) {
            (source, target) if source == target => self.reinterpretation(from, to)?,
            (Space::CONSTANT, Space::GENERIC) => {
                bail!(InvalidModule, "Casts from constant address space to generic are illegal")
            }
            (Space::GENERIC, Space::CONSTANT) => {
                bail!(InvalidModule, "Casts from generic address space to constant are illegal")
            }
            (_, Space::GENERIC) => Op::PtrCastToGeneric,
            (Space::GENERIC, _) => Op::GenericCastToPtr,
            (Space::GLOBAL_DEVICE | Space::GLOBAL_HOST, Space::GLOBAL) => Op::PtrCastToCrossWorkgroupALTERA,
            (Space::GLOBAL, Space::GLOBAL_DEVICE | Space::GLOBAL_HOST) => Op::CrossWorkgroupCastToPtrALTERA,
            _ => bail!(InvalidModule, "Casts from private/local/global address space are allowed only to generic"),
        })
    }
}
