//! Constants, constant expressions and specialisation constants.

use smallvec::smallvec;
use spirv::{Capability, Op};

use super::{Id, Words, Writer};
use crate::error::{Result, bail};
use crate::grammar::{self, newer};
use crate::ir::{self, AddressSpace, CastOp, ConstId, Constant, SideTable, Type, TypeId, Value};

#[derive(Default)]
pub(super) struct Constants {
    pub known: SideTable<ConstId, Written>,
    pub asm_target: Id,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Written {
    pub id: Id,
    /// Whether its parts have been begun.
    is_begun: bool,
    /// Whether its value is settled only when the module is specialised or loaded.
    is_late: bool,
    /// Whether it is, or is made from, the address of a variable or a function.
    pub has_address: bool,
}

impl Writer<'_> {
    #[inline]
    pub(super) fn const_id(&mut self, constant: ConstId) -> Result<Id> {
        match self.constants.known[constant].id {
            0 => self.write_with_parts(constant),
            id => Ok(id),
        }
    }

    /// The constants that must be written before this one. A variable's address needs its initialiser.
    pub(super) fn prerequisites(&self, constant: ConstId) -> Vec<ConstId> {
        match self.cx[constant] {
            Constant::Global(id) if self.variable_address(id) == constant => self.initializer(id).into_iter().collect(),
            Constant::Global(id) => vec![self.variable_address(id)],
            Constant::Alias(id) => vec![self.module.aliases[id].aliasee],
            Constant::Expr { ref op, ref operands } if self.is_cast_of_null(op, operands) => Vec::new(),
            ref other @ (Constant::Aggregate(_) | Constant::Expr { .. }) => other.parts().collect(),
            _ => Vec::new(),
        }
    }

    /// Without recursion, since variables can point to each other in chains of any length.
    fn write_with_parts(&mut self, root: ConstId) -> Result<Id> {
        let mut work = vec![(root, false)];
        while let Some((constant, is_ready)) = work.pop() {
            let known = &mut self.constants.known[constant];
            if known.id != 0 {
                continue;
            }
            if is_ready {
                self.write_constant(constant)?;
                continue;
            }
            if std::mem::replace(&mut known.is_begun, true) {
                bail!(InvalidInstruction, "an initialiser depends on its own variable, which SPIR-V cannot express");
            }
            if !matches!(self.cx[constant], Constant::Spirv { .. } | Constant::Asm(_)) {
                self.type_id(self.cx.const_type(constant))?;
            }
            work.push((constant, true));
            work.extend(self.prerequisites(constant).into_iter().rev().map(|part| (part, false)));
        }
        Ok(self.constants.known[root].id)
    }

    fn write_constant(&mut self, constant: ConstId) -> Result<()> {
        let (cx, ty) = (self.cx, self.cx.const_type(constant));
        let parts = self.prerequisites(constant);
        let any_part = |test: fn(Written) -> bool| parts.iter().any(|&part| test(self.constants.known[part]));
        let is_address = matches!(cx[constant], Constant::Global(_) | Constant::Function(_));
        let has_address = is_address || any_part(|part| part.has_address);
        let is_late = match cx[constant] {
            Constant::Expr { .. } => !parts.is_empty(),
            Constant::Global(_) | Constant::Spec { .. } => true,
            Constant::Spirv { opcode, .. } => {
                grammar::instruction(opcode).is_some_and(|op| op.name.starts_with("Spec"))
            }
            _ => any_part(|part| part.is_late),
        };
        let id = match &cx[constant] {
            Constant::Int(_) | Constant::WideInt(_) | Constant::Float(_) => self.scalar(constant, false)?,
            Constant::Null if self.lacks_null(ty) => self.const_id(self.nearest_to_null(constant))?,
            Constant::Null => self.emit_constant(Op::ConstantNull, ty, &[])?,
            Constant::Poison if self.optional.poison => self.generic_constant(newer::Op::PoisonKHR as u32, ty, &[])?,
            Constant::Undef | Constant::Poison => self.emit_constant(Op::Undef, ty, &[])?,
            Constant::Aggregate(members) => self.composite(ty, members, is_late)?,
            &Constant::Global(id) if self.variable_address(id) == constant => self.write_variable(id, constant)?,
            Constant::Global(_) | Constant::Alias(_) => self.as_type(parts[0], ty)?,
            &Constant::Function(function) => self.function_pointer(function, ty)?,
            Constant::Expr { .. } if parts.is_empty() => self.const_id(cx.zero(ty))?,
            Constant::Expr { op, operands } => self.expression(op, ty, operands)?,
            Constant::Asm(asm) => self.inline_assembly(asm)?,
            &Constant::Spec { id, default } => self.specialisable(id, default)?,
            Constant::Spirv { opcode, operands, .. } => self.generic_constant(*opcode, ty, operands)?,
        };
        self.constants.known[constant] = Written { id, is_begun: true, is_late, has_address };
        Ok(())
    }

    pub(super) fn emit_constant(&mut self, op: Op, ty: TypeId, operands: &[u32]) -> Result<Id> {
        let mut words: Words = smallvec![self.type_id(ty)?, self.fresh_id()];
        words.extend_from_slice(operands);
        self.needs.opcode(op as u32);
        let is_plain_int = ty != TypeId::BOOL && matches!(self.cx[ty], Type::Int(_)) && op != Op::SpecConstantOp;
        let section = if is_plain_int { &mut self.sections.int_constants } else { &mut self.sections.values };
        section.emit(op, &words)?;
        Ok(words[1])
    }

    /// Appends the words of an integer or a float, the lowest first.
    pub(super) fn push_number(&self, words: &mut Words, constant: ConstId) -> Result<()> {
        let chunks = match &self.cx[constant] {
            Constant::Int(bits) | Constant::Float(bits) => std::slice::from_ref(bits),
            Constant::WideInt(chunks) => chunks,
            _ => bail!(InvalidInstruction, "an operand must be a constant number"),
        };
        let count = self.cx.scalar_bits(self.cx.const_type(constant)).unwrap_or(0).div_ceil(u32::BITS);
        words.extend(chunks.iter().flat_map(|&chunk| [chunk as u32, (chunk >> 32) as u32]).take(count as usize));
        Ok(())
    }

    fn scalar(&mut self, value: ConstId, is_specialisable: bool) -> Result<Id> {
        let (ty, mut words) = (self.cx.const_type(value), Words::new());
        let (plain, specialisable) = match ty {
            TypeId::BOOL if self.cx.is_zero(value) => (Op::ConstantFalse, Op::SpecConstantFalse),
            TypeId::BOOL => (Op::ConstantTrue, Op::SpecConstantTrue),
            _ => {
                self.push_number(&mut words, value)?;
                (Op::Constant, Op::SpecConstant)
            }
        };
        self.emit_constant(if is_specialisable { specialisable } else { plain }, ty, &words)
    }

    fn specialisable(&mut self, spec_id: Option<u32>, default: ConstId) -> Result<Id> {
        let id = self.scalar(default, true)?;
        if let Some(spec_id) = spec_id {
            self.sections.decorations.emit(Op::Decorate, &[id, spirv::Decoration::SpecId as u32, spec_id])?;
        }
        Ok(id)
    }

    fn composite(&mut self, ty: TypeId, members: &[ConstId], is_late: bool) -> Result<Id> {
        if members.is_empty() && matches!(self.cx[ty], Type::Array { .. }) {
            return self.const_id(self.cx.zero(ty));
        }
        let mut words: Words = smallvec![self.type_id(ty)?, self.fresh_id()];
        for &member in members {
            words.push(self.member_id(member)?);
        }
        if !self.has_capability(Capability::LongCompositesINTEL) {
            self.refuse_long_initializer(&words)?;
        }
        self.allow_long_composite(&words);
        let (op, continuation) = match is_late {
            true => (Op::SpecConstantComposite, Op::SpecConstantCompositeContinuedINTEL),
            false => (Op::ConstantComposite, Op::ConstantCompositeContinuedINTEL),
        };
        self.sections.values.emit_continued(op as u32, continuation, &words)?;
        Ok(words[1])
    }

    /// A null image, sampler or pipe cannot be used, so an undefined one will do.
    fn nearest_to_null(&self, null: ConstId) -> ConstId {
        let (cx, ty) = (self.cx, self.cx.const_type(null));
        let Some(count) = cx.member_count(ty) else { return cx.undef(ty) };
        cx.constant(ty, Constant::Aggregate((0..count).filter_map(|index| cx.const_member(null, index)).collect()))
    }

    /// A variable is not a constant, and so cannot be a member, but a cast of it can.
    fn member_id(&mut self, member: ConstId) -> Result<Id> {
        let id = self.const_id(member)?;
        match self.cx[member] {
            Constant::Global(global) if self.global_id(global)? == id => {
                let cast = Constant::Expr { op: ir::Op::Cast(CastOp::Bitcast), operands: [member.into()].into() };
                self.const_id(self.cx.constant(self.cx.const_type(member), cast))
            }
            _ => Ok(id),
        }
    }

    /// A pointer constant as another pointer type of its address space.
    fn as_type(&mut self, pointer: ConstId, ty: TypeId) -> Result<Id> {
        let id = self.const_id(pointer)?;
        if self.type_id(self.cx.const_type(pointer))? == self.type_id(ty)? {
            return Ok(id);
        }
        self.expression(&ir::Op::Cast(CastOp::Bitcast), ty, &[pointer.into()])
    }

    /// Front ends write a null pointer as a cast from the private one, for which SPIR-V has no instruction.
    fn is_cast_of_null(&self, op: &ir::Op, operands: &[Value]) -> bool {
        let (ir::Op::Cast(CastOp::AddrSpaceCast), &[Value::Const(source)]) = (op, operands) else { return false };
        self.cx.is_zero(source) && self.cx.address_space(self.cx.const_type(source)) != Some(AddressSpace::GENERIC)
    }

    fn expression(&mut self, op: &ir::Op, ty: TypeId, operands: &[Value]) -> Result<Id> {
        let cx = self.cx;
        // The address of an array's first element, whose indices LLVM has folded away.
        if let (ir::Op::Cast(CastOp::Bitcast), &[Value::Const(pointer)]) = (op, operands)
            && let Some(array) = cx.pointee(cx.const_type(pointer)).filter(|_| cx.is_pointer(ty))
            && matches!(cx[array], Type::Array { element, .. } if cx.pointee(ty).is_none_or(|to| to == element))
        {
            let first = cx.i32(0).into();
            return self.expression(
                &ir::Op::Gep { source: array, in_bounds: true },
                ty,
                &[pointer.into(), first, first],
            );
        }
        let mut words: Words = smallvec![0];
        let op = self.push_operation(&mut words, &ir::Body::default(), op, ty, operands)?;
        words[0] = match op {
            Op::CopyObject => return Ok(words[1]),
            _ if is_specialisable(op) => op as u32,
            _ => bail!(InvalidInstruction, "SPIR-V has no constant form of Op{op:?}"),
        };
        self.needs.opcode(op as u32);
        self.emit_constant(Op::SpecConstantOp, ty, &words)
    }

    fn generic_constant(&mut self, opcode: u32, ty: TypeId, operands: &[Value]) -> Result<Id> {
        let mut words = Words::new();
        if ty != TypeId::VOID || grammar::instruction(opcode).is_some_and(|op| op.has_result_type()) {
            words.push(self.type_id(ty)?);
        }
        let result = words.len();
        words.push(0);
        self.push_inputs(&mut words, opcode, operands)?;
        words[result] = self.fresh_id();
        self.needs.opcode(opcode);
        let is_aliasing = grammar::instruction(opcode)
            .is_some_and(|op| op.is_enabled_by(spirv::Capability::MemoryAccessAliasingINTEL));
        let section = if is_aliasing { &mut self.sections.aliasing } else { &mut self.sections.values };
        section.emit_raw(opcode, &words)?;
        Ok(words[result])
    }
}

/// Whether `OpSpecConstantOp` can hold one of the instructions that ordinary operations become.
fn is_specialisable(op: Op) -> bool {
    let is_float_test = matches!(op, Op::Ordered | Op::Unordered)
        || grammar::instruction(op as u32).is_some_and(|test| test.is_predicate() && test.name.starts_with('F'));
    !is_float_test && !matches!(op, Op::VectorExtractDynamic | Op::VectorInsertDynamic | Op::PtrEqual | Op::PtrNotEqual)
}
