//! Local variables, loads, stores, copies and address arithmetic.

use spirv::{Decoration, MemoryAccess, Op, StorageClass};

use super::{Id, Words, Writer};
use crate::error::{Result, bail};
use crate::grammar::OperandKind;
use crate::ir::{self, AddressSpace, AttributesId, Body, Enumerant, Flags, Inst, InstId, TypeId, Value};
use crate::options::SpirvVersion;

impl Writer<'_> {
    pub(super) fn write_alloca(&mut self, body: &Body, id: InstId, allocated: TypeId, align: u32) -> Result<Id> {
        let inst = &body[id];
        if self.cx.address_space(inst.ty) != Some(AddressSpace::PRIVATE) {
            bail!(InvalidInstruction, "a variable in a function must be in the private address space");
        }
        self.check_pointee(inst.ty, allocated)?;
        let element = self.type_id(allocated)?;
        let (result, is_typed) = (self.type_id(inst.ty)?, self.cx.pointee(inst.ty).is_some());
        let length = inst.operands.first().filter(|&&count| self.cx.as_int(count) != Some(1));
        let contents = match length {
            None => element,
            Some(&Value::Const(length)) => {
                let length = self.const_id(length)?;
                self.unique_type(Op::TypeArray as u32, &[element, length])?
            }
            Some(_) => bail!(InvalidInstruction, "a SPIR-V variable has a constant size"),
        };
        let (class, first) = (StorageClass::Function as u32, self.result_id(id));
        if !is_typed {
            self.sections.code.emit(Op::UntypedVariableKHR, &[result, first, class, contents])?;
        } else if length.is_none() {
            self.sections.code.emit(Op::Variable, &[result, first, class])?;
        } else {
            let (pointer, array) = (self.unique_type(Op::TypePointer as u32, &[class, contents])?, self.fresh_id());
            self.sections.code.emit(Op::Variable, &[pointer, array, class])?;
            if align != 0 {
                self.decorate(array, &Enumerant::with_literals(Decoration::Alignment as u32, &[align]))?;
            }
            self.locals.array_casts.push([result, first, array]);
        }
        if align != 0 {
            self.decorate_result(first, inst, Decoration::Alignment, Some(align))?;
        }
        Ok(first)
    }

    #[inline]
    fn check_pointee(&mut self, pointer: TypeId, expected: TypeId) -> Result<()> {
        match self.cx.pointee(pointer) {
            Some(pointee) if pointee != expected && self.type_id(pointee)? != self.type_id(expected)? => {
                bail!(InvalidInstruction, "the pointer's type does not match what it is used to access")
            }
            _ => Ok(()),
        }
    }

    /// Chooses the instruction for a `getelementptr`. An untyped one gets the indexed type as its first operand.
    pub(super) fn access_chain(
        &mut self,
        words: &mut Words,
        base: TypeId,
        result: TypeId,
        source: TypeId,
        in_bounds: bool,
    ) -> Result<Op> {
        if self.cx.pointee(result).is_some() {
            self.check_pointee(base, source)?;
            return Ok(if in_bounds { Op::InBoundsPtrAccessChain } else { Op::PtrAccessChain });
        }
        // The base type may not be a pointer.
        words.push(self.type_id(if self.cx.is_pointer(source) { self.module.size_type() } else { source })?);
        Ok(if in_bounds { Op::UntypedInBoundsPtrAccessChainKHR } else { Op::UntypedPtrAccessChainKHR })
    }

    /// Appends the operands of a load or a store.
    pub(super) fn push_access(&mut self, words: &mut Words, body: &Body, inst: &Inst) -> Result<Op> {
        let (op, align, accessed, operands) = match (inst.op, &inst.operands[..]) {
            (ir::Op::Load { align, atomic: None }, &[pointer]) => (Op::Load, align, inst.ty, &[pointer][..]),
            (ir::Op::Store { align, atomic: None }, &[value, pointer]) => {
                (Op::Store, align, body.type_of(self.cx, value), &[pointer, value][..])
            }
            _ => bail!(InvalidInstruction, "SPIR-V has no instruction for this atomic access"),
        };
        let pointer = body.type_of(self.cx, operands[0]);
        if op == Op::Store
            && matches!(self.cx.address_space(pointer), Some(AddressSpace::CONSTANT | AddressSpace::INPUT))
        {
            bail!(InvalidInstruction, "SPIR-V cannot store to constant memory");
        }
        self.check_pointee(pointer, accessed)?;
        self.push_values(words, operands)?;
        let mask = words.len();
        self.push_memory_operands(words, inst, inst.flags.contains(Flags::VOLATILE), align)?;
        if words[mask] == MemoryAccess::NONE.bits() {
            words.pop();
        }
        Ok(op)
    }

    #[inline]
    fn push_memory_operands(&mut self, words: &mut Words, inst: &Inst, is_volatile: bool, align: u32) -> Result<()> {
        let mut mask = MemoryAccess::NONE;
        mask.set(MemoryAccess::VOLATILE, is_volatile);
        mask.set(MemoryAccess::ALIGNED, align != 0);
        let position = words.len();
        words.push(mask.bits());
        if align != 0 {
            words.push(align);
        }
        if let Some(extras) = &inst.extras {
            let mut others: Vec<&Enumerant> = extras.memory_access.iter().collect();
            others.sort_by_key(|access| access.kind);
            for access in others {
                let bit = words.len();
                self.push_enumerant(words, OperandKind::MemoryAccess, access)?;
                words[position] |= words.remove(bit);
            }
        }
        Ok(())
    }

    /// `llvm.memcpy`
    pub(super) fn write_copy(&mut self, inst: &Inst, attributes: AttributesId) -> Result<()> {
        let &[target, source, size, volatile] = inst.arguments() else {
            bail!(InvalidFunctionCall, "llvm.memcpy takes four arguments")
        };
        if self.cx.as_int(size) == Some(0) {
            return Ok(());
        }
        let is_volatile = self.cx.as_int(volatile) == Some(1);
        let [target_align, source_align] =
            [0, 1].map(|index| self.cx[attributes].param(index).int("align").unwrap_or(0) as u32);
        let mut words = Words::new();
        self.push_values(&mut words, &[target, source, size])?;
        if target_align != source_align && self.optional.two_memory_masks {
            self.needs.version(SpirvVersion::V1_4.word(), "a copy with two alignments");
            self.push_memory_operands(&mut words, inst, is_volatile, target_align)?;
            self.push_memory_operands(&mut words, inst, is_volatile, source_align)?;
        } else {
            self.push_memory_operands(&mut words, inst, is_volatile, target_align.min(source_align))?;
        }
        self.sections.code.emit(Op::CopyMemorySized, &words)
    }

    /// `llvm.lifetime.*`. It is only a hint, and SPIR-V has it only for whole local variables with typed pointers.
    pub(super) fn write_lifetime(&mut self, op: Op, body: &Body, inst: &Inst) -> Result<()> {
        const WHOLE_OBJECT: u32 = 0;
        let pointer = inst.arguments().last().map(|&pointer| body.strip_pointer_casts(self.cx, pointer));
        match pointer {
            Some(Value::Inst(variable))
                if matches!(body[variable].op, ir::Op::Alloca { .. })
                    && self.cx.pointee(body[variable].ty).is_some() =>
            {
                let variable = self.result_id(variable);
                self.sections.code.emit(op, &[variable, WHOLE_OBJECT])
            }
            _ => Ok(()),
        }
    }
}
