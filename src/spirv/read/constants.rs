//! Constants. Specialisation constants take their final values here, unless the options keep them.

use spirv::{Decoration, Op as Code};

use super::body::Frame;
use super::{Id, Reader, exactly, split};
use crate::error::{Error, ErrorKind, Result, bail};
use crate::grammar::newer;
use crate::ir::{CastOp, ConstId, Constant, InlineAsm, InstId, Op, SideTable, Type, TypeId, Value, fold, verify};
use crate::spirv::words::{Malformed, RawInstruction};

impl<'a> Reader<'a, '_> {
    /// Anything at module scope that has a result and is no type.
    pub(super) fn define_constant(&mut self, id: Id, raw: RawInstruction<'a>) -> Result<ConstId> {
        use Code::*;
        if !raw.grammar()?.has_result_type() {
            return self.spirv_constant(raw, TypeId::VOID, split::<1>(raw.words)?.1, id);
        }
        let ([type_id, _], words) = split(raw.words)?;
        let ty = self.ty(type_id)?;
        self.inherit_encoding(type_id, id);
        let code = Code::from_u32(raw.opcode).unwrap_or(Nop);
        match code {
            SpecConstantTrue | SpecConstantFalse | SpecConstant if self.specialized(id).is_some() => {
                let bits = self.specialized(id).map(|bits| if ty == TypeId::BOOL { (bits != 0).into() } else { bits });
                self.scalar(ty, bits.as_slice())
            }
            ConstantTrue | SpecConstantTrue | ConstantFalse | SpecConstantFalse if ty == TypeId::BOOL => {
                Ok(self.specializable(id, self.cx.bool(matches!(code, ConstantTrue | SpecConstantTrue))))
            }
            ConstantTrue | SpecConstantTrue | ConstantFalse | SpecConstantFalse => {
                Err(self.wrong_kind(type_id, "a boolean type"))
            }
            Constant => self.number(ty, words),
            SpecConstant => Ok(self.specializable(id, self.number(ty, words)?)),
            ConstantNull => Ok(self.cx.zero(self.sized_type(type_id)?)),
            Undef => Ok(self.cx.undef(self.sized_type(type_id)?)),
            _ if raw.opcode == newer::Op::PoisonKHR as u32 => Ok(self.cx.poison(self.sized_type(type_id)?)),
            ConstantComposite | SpecConstantComposite if self.cx.target_name(ty).is_none() => {
                let members = words.iter().chain(super::limits::continuations(self.words, raw).flatten());
                let members = members.map(|&member| self.constant(member)).collect::<Result<_>>()?;
                self.aggregate(ty, members)
            }
            SpecConstantOp => self.evaluate(type_id, id, words),
            ConstantFunctionPointerINTEL if self.cx.is_pointer(ty) => {
                self.function_pointer(ty, exactly::<1>(words)?[0])
            }
            Variable | UntypedVariableKHR => self.define_global(code, id, ty, words),
            Code::AsmINTEL => self.spirv_constant(raw, ty, words, id),
            _ => self.spirv_constant(raw, ty, words, 0),
        }
    }

    fn specializable(&self, id: Id, default: ConstId) -> ConstId {
        match self.decoration(id, Decoration::SpecId).filter(|_| self.options.keep_spec_constants) {
            Some(&[spec_id]) => {
                self.cx.constant(self.cx.const_type(default), Constant::Spec { id: Some(spec_id), default })
            }
            _ => default,
        }
    }

    fn specialized(&self, id: Id) -> Option<u64> {
        let spec_id = self.decoration(id, Decoration::SpecId)?.first()?;
        self.options.spec_constants.iter().rfind(|(id, _)| id == spec_id).map(|&(_, bits)| bits)
    }

    /// A literal of an integer or a float type.
    pub(super) fn number(&self, ty: TypeId, words: &[u32]) -> Result<ConstId> {
        let join = |pair: &[u32]| pair.iter().rev().fold(0, |high, &low| high << 32 | u64::from(low));
        match words.len() {
            0 => Err(Malformed::MissingOperand.into()),
            1 | 2 => self.scalar(ty, &[join(words)]),
            _ => self.scalar(ty, &words.chunks(2).map(join).collect::<Vec<_>>()),
        }
    }

    fn scalar(&self, ty: TypeId, words: &[u64]) -> Result<ConstId> {
        match (&self.cx[ty], words) {
            (Type::Int(_), _) => Ok(self.cx.wide_int(ty, words, 0)),
            (Type::Float(kind), &[bits]) => {
                Ok(self.cx.constant(ty, Constant::Float(bits & u64::MAX >> (64 - kind.bits()))))
            }
            _ => bail!(InvalidModule, "the number does not fit its type"),
        }
    }

    pub(super) fn aggregate(&self, ty: TypeId, mut members: Box<[ConstId]>) -> Result<ConstId> {
        let cx = self.cx;
        self.repair_members(ty, &mut members);
        self.check_members(ty, members.iter().map(|&member| cx.const_type(member)))?;
        Ok(self.cx.constant(ty, if members.is_empty() { Constant::Null } else { Constant::Aggregate(members) }))
    }

    pub(super) fn check_members(&self, ty: TypeId, members: impl ExactSizeIterator<Item = TypeId>) -> Result<()> {
        let fits = |(index, member)| self.cx.member(ty, index).is_some_and(|wanted| self.cx.same_shape(wanted, member));
        if self.cx.member_count(ty) != Some(members.len() as u64) || !(0..).zip(members).all(fits) {
            bail!(InvalidModule, "the constituents are not the members of the composite's type");
        }
        Ok(())
    }

    fn function_pointer(&mut self, ty: TypeId, function: Id) -> Result<ConstId> {
        let (cx, space) = (self.cx, self.function_space());
        let own_type = cx.intern_type(Type::Pointer { space, pointee: cx.pointee(ty) });
        let function = self.function(function)?;
        self.module.functions[function].space = space;
        let address = cx.constant(own_type, Constant::Function(function));
        let op = Op::Cast(CastOp::AddrSpaceCast);
        Ok(if own_type == ty {
            address
        } else {
            cx.constant(ty, Constant::Expr { op, operands: [address.into()].into() })
        })
    }

    fn spirv_constant(&mut self, raw: RawInstruction, ty: TypeId, words: &[u32], instance: u32) -> Result<ConstId> {
        let operands = self.operands(raw.grammar()?.inputs(), words)?.into_boxed_slice();
        if operands.iter().any(|operand| matches!(operand, Value::Inst(_) | Value::Param(_))) {
            bail!(InvalidModule, "an operand is not a constant");
        }
        if let [Value::Type(signature), _, Value::String(text), Value::String(constraints)] = operands[..]
            && raw.opcode == Code::AsmINTEL as u32
        {
            let side_effects = self.decoration(instance, Decoration::SideEffectsINTEL).is_some();
            let asm = Box::new(InlineAsm { signature, text, constraints, side_effects });
            return Ok(self.cx.constant(self.cx.pointer_to(signature, Default::default()), Constant::Asm(asm)));
        }
        Ok(self.cx.constant(ty, Constant::Spirv { opcode: raw.opcode, operands, instance }))
    }

    /// Translates an `OpSpecConstantOp` as an instruction of a scratch function, and makes constants of the outcome.
    fn evaluate(&mut self, ty: Id, id: Id, words: &[u32]) -> Result<ConstId> {
        let ([opcode], inputs) = split(words)?;
        let unknown =
            || Error::new(ErrorKind::InvalidModule, format!("the opcode {opcode} does not give a constant here"));
        // As an instruction it needs a call.
        if opcode == Code::FMod as u32 {
            let [Value::Const(left), Value::Const(right)] = self.values(inputs)? else { return Err(unknown()) };
            return fold::float_modulo(self.cx, self.ty(ty)?, left, right).ok_or_else(unknown);
        }
        let outer = std::mem::replace(&mut self.frame, Frame::scratch());
        let result = self.operation(Code::from_u32(opcode).unwrap_or(Code::Nop), ty, id, inputs);
        let body = std::mem::replace(&mut self.frame, outer).body;

        let result = result?.ok_or_else(unknown)?;
        let mut constants = SideTable::<InstId, Option<ConstId>>::default();
        let constant = |constants: &SideTable<_, Option<ConstId>>, value: Value| {
            value.as_inst().and_then(|id| constants[id]).map_or(value, Value::Const)
        };
        for (id, inst) in body.iter() {
            if !inst.op.is_pure() {
                return Err(unknown());
            }
            verify::instruction(self.cx, &body, inst, ErrorKind::InvalidModule)?;
            let operands: Box<[Value]> = inst.operands.iter().map(|&operand| constant(&constants, operand)).collect();
            let folded = fold::fold(self.cx, inst.op, inst.ty, &operands);
            constants[id] =
                folded.or_else(|| Some(self.cx.constant(inst.ty, Constant::Expr { op: inst.op, operands })));
        }
        constant(&constants, result).as_const().ok_or_else(unknown)
    }
}
