//! Rules that depend on the types or the values of operands, which the grammar cannot state.

use crate::error::{Result, bail};
use crate::grammar;
use crate::ir::{Body, Context, Inst, Module, Op, SpirvOp, Type, TypeId, Value};

/// A condition on the operands of some core instructions, checked in both directions.
pub struct OperandCheck {
    pub opcodes: &'static [u32],
    /// Fails with what is wrong. The message is preceded by the instruction's name, on a line of its own.
    pub check: fn(&Operation) -> Result<(), String>,
}

/// A capability that some core instructions need only with certain operands.
pub struct CapabilityRule {
    pub opcodes: &'static [u32],
    pub capability: u32,
    pub applies: fn(&Operation) -> bool,
}

/// A capability that any instruction needs if its result has a certain type.
pub struct TypeRule {
    pub capability: u32,
    pub applies: fn(&Context, TypeId) -> bool,
}

/// An `Op::Spirv` instruction, as rules see it. Operands are counted from the one after the result.
pub struct Operation<'a> {
    pub cx: &'a Context,
    pub body: &'a Body,
    pub inst: &'a Inst,
    pub opcode: u32,
}

impl<'a> Operation<'a> {
    /// `None` unless the instruction is a core one in SPIR-V form.
    #[inline]
    pub fn of(cx: &'a Context, body: &'a Body, inst: &'a Inst) -> Option<Self> {
        let Op::Spirv { op: SpirvOp::Core(opcode), .. } = inst.op else { return None };
        Some(Self { cx, body, inst, opcode: opcode.into() })
    }

    pub fn operand(&self, index: usize) -> Option<Value> {
        self.inst.operands.get(index).copied()
    }

    /// Void if the operand is missing or is no value.
    pub fn operand_type(&self, index: usize) -> TypeId {
        self.operand(index).map_or(TypeId::VOID, |operand| self.body.type_of(self.cx, operand))
    }

    /// The value of a literal or of an integer constant.
    pub fn number(&self, index: usize) -> Option<u64> {
        let operand = self.operand(index)?;
        operand.as_literal().map(u64::from).or_else(|| self.cx.as_int(operand))
    }

    pub fn name(&self) -> &'static str {
        grammar::instruction(self.opcode).map_or("", |instruction| instruction.name)
    }

    /// Applies every [`OperandCheck`] to a module.
    pub fn check_all(module: &Module) -> Result<()> {
        Operation::check_each(module, |operation| {
            let mut checks = super::rows(|family| family.checks).filter(|row| row.opcodes.contains(&operation.opcode));
            checks
                .try_for_each(|row| (row.check)(operation))
                .or_else(|fault| bail!(InvalidInstruction, "Op{}\n{fault}", operation.name()))
        })
    }

    /// Applies a check to every core instruction in SPIR-V form. Its error gets the place.
    pub fn check_each(module: &Module, check: impl Fn(&Operation) -> Result<()>) -> Result<()> {
        for (function, body) in module.bodies() {
            for (id, inst) in body.special() {
                if let Some(operation) = Operation::of(module.cx, body, inst) {
                    check(&operation).map_err(|error| error.at(module, function, body, id))?;
                }
            }
        }
        Ok(())
    }
}

/// The type of the components of a cooperative matrix.
pub fn matrix_component(cx: &Context, ty: TypeId) -> Option<TypeId> {
    match &cx[ty] {
        Type::Target { name, types, .. } if &cx[*name] == "spirv.CooperativeMatrixKHR" => types.first().copied(),
        _ => None,
    }
}
