//! Judges every constant once. A fault counts only where the constant is used, since the context forgets none.

use super::operations::Operation;
use super::rules::{Rule, Verdict, require};
use super::types::{Scalar, Types};
use crate::ir::*;

#[derive(Clone, Copy)]
pub struct Facts {
    pub ty: TypeId,
    /// Of the constant and all its parts.
    pub verdict: Verdict,
    /// It is an intrinsic or inline assembly, which has no address.
    pub is_callee_only: bool,
}

impl Facts {
    /// The verdict on a use other than as a callee.
    #[inline]
    pub fn as_value(self) -> Verdict {
        self.verdict?;
        require(!self.is_callee_only, Rule::CalleeOnly)
    }
}

pub fn judge(module: &Module, stage: Stage, types: &Types) -> Vec<Facts> {
    let mut judge = Judge { module, stage, types, known: Vec::new(), operand_types: Vec::new() };
    for (id, constant) in module.cx.all_constants() {
        let ty = module.cx.const_type(id);
        let is_callee_only = match *constant {
            Constant::Function(id) => module.functions.contains(id) && module.functions[id].intrinsic.is_some(),
            Constant::Asm(_) => true,
            _ => false,
        };
        let verdict = judge.constant(ty, constant);
        judge.known.push(Facts { ty, verdict, is_callee_only });
    }
    judge.known
}

struct Judge<'a, 'cx> {
    module: &'a Module<'cx>,
    stage: Stage,
    types: &'a Types<'cx>,
    /// A constant comes after its parts, so theirs are here.
    known: Vec<Facts>,
    operand_types: Vec<TypeId>,
}

impl Judge<'_, '_> {
    fn constant(&mut self, ty: TypeId, constant: &Constant) -> Verdict {
        let (module, facts) = (self.module, self.types.facts(ty));
        for part in constant.parts() {
            self.known.get(part.index()).ok_or(Rule::Handle)?.as_value()?;
        }
        let fits_in = |word: u64, bits: u32| word.unbounded_shr(bits) == 0;
        let fits = match (constant, facts.scalar) {
            (&Constant::Int(word), Scalar::Int(bits @ ..=64)) => facts.lanes == 0 && fits_in(word, bits),
            (&Constant::Float(word), Scalar::Float(bits)) => facts.lanes == 0 && fits_in(word, bits),
            (Constant::WideInt(words), Scalar::Int(bits @ 65..)) => {
                let top_fits = words.last().is_some_and(|&top| fits_in(top, (bits - 1) % 64 + 1));
                facts.lanes == 0 && words.len() == bits.div_ceil(64) as usize && top_fits
            }
            (Constant::Int(_) | Constant::WideInt(_) | Constant::Float(_), _) => false,
            (Constant::Null, _) => facts.is_value && (facts.lanes > 0 || facts.bits().is_none()),
            (Constant::Undef | Constant::Poison, _) => facts.is_value,
            (Constant::Aggregate(members), _) => self.members_fit(ty, members),
            (Constant::Asm(asm), _) => facts.is_one_pointer() && module.cx.signature(asm.signature).is_some(),
            (&Constant::Global(id), _) => {
                require(module.globals.contains(id), Rule::RemovedSymbol)?;
                return self.address(ty, Some(module.globals[id].space), module.globals[id].ty);
            }
            (&Constant::Function(id), _) => {
                require(module.functions.contains(id), Rule::RemovedSymbol)?;
                return self.address(ty, Some(module.functions[id].space), module.functions[id].ty);
            }
            (&Constant::Alias(id), _) => {
                require(module.aliases.contains(id), Rule::RemovedSymbol)?;
                let space = module.cx.address_space(module.cx.const_type(module.aliases[id].aliasee));
                return self.address(ty, space, module.aliases[id].ty);
            }
            (Constant::Expr { op, operands }, _) => return self.expression(ty, op, operands),
            (Constant::Spec { .. } | Constant::Spirv { .. }, _) if self.stage == Stage::Llvm => {
                return Err(Rule::SpirvForm);
            }
            (&Constant::Spec { default, .. }, _) => self.known[default.index()].ty == ty,
            (Constant::Spirv { .. }, _) => true,
        };
        require(fits, Rule::ConstantType)?;
        require(!(self.types.exact && facts.lacks_pointee), Rule::Pointee)
    }

    fn members_fit(&self, ty: TypeId, members: &[ConstId]) -> bool {
        let cx = self.module.cx;
        let is = |member: ConstId, wanted: TypeId| self.types.same(self.known[member.index()].ty, wanted);
        cx.member_count(ty) == Some(members.len() as u64)
            && match cx[ty] {
                Type::Array { element, .. } | Type::Vector { element, .. } => members.iter().all(|&id| is(id, element)),
                _ => members.iter().zip(cx.fields(ty).unwrap_or_default()).all(|(&id, &field)| is(id, field)),
            }
    }

    fn address(&self, ty: TypeId, space: Option<AddressSpace>, held: TypeId) -> Verdict {
        let cx = self.module.cx;
        require(cx.is_pointer(ty) && cx.address_space(ty) == space, Rule::AddressSpace)?;
        self.types.points_to(ty, held)
    }

    fn expression(&mut self, ty: TypeId, op: &Op, operands: &[Value]) -> Verdict {
        self.operand_types.clear();
        for &operand in operands {
            self.operand_types.push(match operand {
                Value::Const(id) => self.known[id.index()].ty,
                Value::Literal(_) => TypeId::VOID,
                _ => return Err(Rule::Handle),
            });
        }
        require(op.is_pure() && *op != Op::Phi, Rule::ConstantType)?;
        self.types.operation(Operation { op, ty, operands, types: &self.operand_types })
    }
}
