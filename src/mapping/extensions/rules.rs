//! Rules that depend on the types or the values of operands, which the grammar cannot state.

use crate::error::{Result, bail};
use crate::grammar::{self, Extension, Instruction};
use crate::ir::{Body, Context, Inst, Module, Op, SpirvOp, Type, TypeId, Value};
use crate::options::SpirvVersion;

/// A condition on the operands of some core instructions, checked in both directions.
pub struct OperandCheck {
    pub opcodes: &'static [u32],
    /// Fails with what is wrong. The message is preceded by the instruction's name, on a line of its own.
    pub check: fn(&Use) -> Result<(), String>,
}

/// What some instructions need only with certain operands. The SPIR-V writer asks at each one that it writes.
pub struct UseRule {
    /// The instructions that it is about. Those of `OpenCL.std` are all `OpExtInst`.
    pub on: fn(&Instruction) -> bool,
    pub needs: fn(&Use) -> Option<Need>,
}

/// A capability that some types need. The SPIR-V writer asks at each one that it declares.
pub struct TypeRule {
    pub capability: u32,
    pub applies: fn(&Context, TypeId) -> bool,
}

/// What a module must declare.
#[derive(Clone, Copy)]
pub enum Need {
    Capability(u32),
    /// One that enables the instruction without the extension that the grammar gives it.
    CapabilityInstead(u32),
    /// Without its extension, the instruction is written all the same.
    CapabilityIfAllowed(u32),
    /// One that has no capability, and what to say if it is not allowed.
    Extension(Extension, &'static str),
    Version(SpirvVersion),
    /// The version that made the instruction core, which is preferred to its extension.
    VersionIfAllowed(SpirvVersion),
}

/// An instruction, as rules see it. The operands are the IR's: those of an `Op::Spirv` start after the result.
pub struct Use<'a> {
    pub cx: &'a Context,
    pub body: &'a Body,
    pub inst: &'a Inst,
    /// The opcode that it has, or gets, in SPIR-V.
    pub opcode: u32,
}

impl<'a> Use<'a> {
    /// `None` unless the instruction is a core one in SPIR-V form.
    #[inline]
    fn of(cx: &'a Context, body: &'a Body, inst: &'a Inst) -> Option<Self> {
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
        Use::check_each(module, |used| {
            let mut checks = super::rows(|family| family.checks).filter(|row| row.opcodes.contains(&used.opcode));
            checks
                .try_for_each(|row| (row.check)(used))
                .or_else(|fault| bail!(InvalidInstruction, "Op{}\n{fault}", used.name()))
        })
    }

    /// Applies a check to every core instruction in SPIR-V form. Its error gets the place.
    pub fn check_each(module: &Module, check: impl Fn(&Use) -> Result<()>) -> Result<()> {
        for (function, body) in module.bodies() {
            for (id, inst) in body.spirv_forms() {
                if let Some(used) = Use::of(module.cx, body, inst) {
                    check(&used).map_err(|error| error.at(module, function, body, id))?;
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
