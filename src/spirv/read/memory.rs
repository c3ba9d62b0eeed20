//! Local variables, addresses, loads, stores and copies.

use spirv::{MemoryAccess, Op as Code};

use super::decorations::checked_alignment;
use super::ids::Entry;
use super::{Id, Reader, exactly, split};
use crate::error::{Result, bail};
use crate::grammar::OperandKind;
use crate::ir::{AddressSpace, Enumerant, Flags, Inst, Intrinsic, Op, Operands, Type, TypeId, Value};
use crate::spirv::words::Malformed;

/// One set of memory operands.
#[derive(Default)]
struct Access {
    flags: Flags,
    align: u32,
    others: Vec<Enumerant>,
}

impl Reader<'_, '_> {
    /// A private variable. It is in the entry block, so that a loop does not make it again.
    pub(super) fn temporary(&mut self, allocated: TypeId, align: u32) -> Value {
        let ty = self.cx.pointer_to(allocated, AddressSpace::PRIVATE);
        self.allocate(Inst::new(Op::Alloca { allocated, align }, ty, &[]))
    }

    fn allocate(&mut self, alloca: Inst) -> Value {
        let body = &mut self.frame.body;
        let entry = body.entry();
        if self.frame.block == Some(entry) {
            return self.push(alloca);
        }
        let (id, terminator) = (body.insts.push(alloca), body[entry].insts.len().saturating_sub(1));
        body[entry].insts.insert(terminator, id);
        id.into()
    }

    pub(super) fn local_variable(&mut self, code: Code, ty: TypeId, id: Id, inputs: &[u32]) -> Result<Value> {
        let (allocated, initializer) = self.variable_contents(code, ty, inputs)?;
        if self.cx.address_space(ty) != Some(AddressSpace::PRIVATE) {
            bail!(InvalidModule, "a variable in a function is not in the Function storage class");
        }
        let align = self.alignment(id)?;
        let variable = self.allocate(Inst::new(Op::Alloca { allocated, align }, ty, &[]));
        if let Some(initializer) = initializer {
            let value = self.value(initializer)?;
            // The type's own alignment, unless the variable has less.
            let natural = self.layout.align(allocated);
            self.builder().store(value, variable, if u64::from(align) < natural { align } else { 0 });
        }
        Ok(variable)
    }

    /// `None` if it indexes into a cooperative matrix.
    pub(super) fn access_chain(&mut self, code: Code, ty: TypeId, inputs: &[u32]) -> Result<Option<Value>> {
        let (op, operands, _) = self.address(code, inputs)?;
        Ok(op.map(|op| self.push(Inst { operands, ..Inst::new(op, ty, &[]) })))
    }

    /// The `getelementptr` of an access chain, its operands, and the type that the last index goes into.
    fn address(&mut self, code: Code, inputs: &[u32]) -> Result<(Option<Op>, Operands, TypeId)> {
        use Code::*;
        let cx = self.cx;
        let (given, inputs) = match code {
            AccessChain | InBoundsAccessChain | PtrAccessChain | InBoundsPtrAccessChain => (None, inputs),
            _ => split(inputs).and_then(|([ty], rest)| Ok((Some(self.ty(ty)?), rest)))?,
        };
        let ([base_id], mut indices) = split(inputs)?;
        let base = self.value(base_id)?;
        let source =
            given.or(cx.pointee(self.type_of(base))).ok_or_else(|| self.wrong_kind(base_id, "a typed pointer"))?;
        let element = match code {
            AccessChain | InBoundsAccessChain | UntypedAccessChainKHR | UntypedInBoundsAccessChainKHR => {
                cx.i32(0).into()
            }
            _ => {
                let ([element], rest) = split(indices)?;
                indices = rest;
                self.value(element)?
            }
        };
        let (mut operands, mut outer, mut inner) = (Operands::from_slice(&[base, element]), TypeId::VOID, source);
        for &id in indices {
            let mut index = self.value(id)?;
            let number = cx.as_int(index);
            match cx[inner] {
                Type::Target { .. } => return Ok((None, operands, inner)),
                Type::Struct(_) if self.type_of(index) != TypeId::I32 => {
                    index = cx.int(TypeId::I32, self.integer(id)?).into()
                }
                _ => {}
            }
            let member = cx.member(inner, number.unwrap_or(0)).ok_or_else(|| self.wrong_kind(id, "an index"))?;
            (outer, inner) = (inner, member);
            operands.push(index);
        }
        let in_bounds = matches!(
            code,
            InBoundsAccessChain
                | InBoundsPtrAccessChain
                | UntypedInBoundsAccessChainKHR
                | UntypedInBoundsPtrAccessChainKHR
        );
        Ok((Some(Op::Gep { source, in_bounds }), operands, outer))
    }

    /// LLVM packs the lanes of a vector of booleans into bits, which have no addresses.
    #[inline]
    pub(super) fn points_to_boolean_lane(&mut self, code: Code, ty: TypeId, inputs: &[u32]) -> Result<bool> {
        use Code::*;
        Ok(matches!(code, AccessChain | InBoundsAccessChain | PtrAccessChain | InBoundsPtrAccessChain)
            && self.cx.pointee(ty) == Some(TypeId::BOOL)
            && self.cx.lanes(self.address(code, inputs)?.2).is_some())
    }

    pub(super) fn boolean_lane(&mut self, code: Code, id: Id, inputs: &[u32]) -> Result<()> {
        let (Some(Op::Gep { source, in_bounds }), operands, ty) = self.address(code, inputs)? else { return Ok(()) };
        let [base, ref outer @ .., lane] = operands[..] else { return Ok(()) };
        let vector = self.builder().gep(source, base, outer, in_bounds);
        self.frame.lanes.push((vector, ty, lane));
        self.define_local(id, Entry::Lane(self.frame.lanes.len() as u32 - 1))
    }

    /// Decodes one set of memory operands, if there is one, and gives the words after it.
    #[inline]
    fn access<'w>(&mut self, words: &'w [u32]) -> Result<(Access, &'w [u32])> {
        let Some((&mask, mut rest)) = words.split_first() else { return Ok((Access::default(), words)) };
        let (mask, mut access) = (MemoryAccess::from_bits_retain(mask), Access::default());
        access.flags.set(Flags::VOLATILE, mask.contains(MemoryAccess::VOLATILE));
        if mask.contains(MemoryAccess::ALIGNED) {
            let ([align], after) = split(rest)?;
            (access.align, rest) = (checked_alignment(align.into())?, after);
        }
        let others = mask.difference(MemoryAccess::VOLATILE | MemoryAccess::ALIGNED);
        if !others.is_empty() {
            (access.others, rest) = self.mask_bits(OperandKind::MemoryAccess, others.bits(), rest)?;
        }
        Ok((access, rest))
    }

    #[inline(always)]
    fn only_access(&mut self, words: &[u32]) -> Result<Access> {
        // By far the most usual form.
        if let &[mask, align] = words
            && mask == MemoryAccess::ALIGNED.bits()
            && align.is_power_of_two()
        {
            return Ok(Access { align, ..Access::default() });
        }
        let (access, rest) = self.access(words)?;
        exactly::<0>(rest).map(|_| access)
    }

    #[inline]
    fn push_access(&mut self, mut inst: Inst, access: Access) -> Value {
        inst.flags = access.flags;
        if !access.others.is_empty() {
            inst.extras_mut().memory_access = access.others;
        }
        self.push(inst)
    }

    fn lane(&self, pointer: Id) -> Option<(Value, TypeId, Value)> {
        let Entry::Lane(place) = self.ids.get(pointer).entry else { return None };
        self.frame.lanes.get(place as usize).copied()
    }

    pub(super) fn load(&mut self, ty: TypeId, inputs: &[u32]) -> Result<Value> {
        let ([pointer], rest) = split(inputs)?;
        let access = self.only_access(rest)?;
        if let Some((pointer, vector_type, lane)) = self.lane(pointer) {
            let vector =
                self.push_access(Inst::new(Op::Load { align: 0, atomic: None }, vector_type, &[pointer]), access);
            return Ok(self.builder().emit(Op::ExtractElement, ty, &[vector, lane]));
        }
        let load = Inst::new(Op::Load { align: access.align, atomic: None }, ty, &[self.value(pointer)?]);
        Ok(self.push_access(load, access))
    }

    pub(super) fn store(&mut self, words: &[u32]) -> Result<()> {
        let ([pointer, value], rest) = split(words)?;
        let (access, value) = (self.only_access(rest)?, self.value(value)?);
        let (align, operands) = match self.lane(pointer) {
            None => (access.align, [value, self.value(pointer)?]),
            Some((pointer, ty, lane)) => {
                let vector = self.builder().load(ty, pointer, 0);
                (0, [self.builder().emit(Op::InsertElement, ty, &[vector, value, lane]), pointer])
            }
        };
        self.push_access(Inst::new(Op::Store { align, atomic: None }, TypeId::VOID, &operands), access);
        Ok(())
    }

    pub(super) fn copy_memory(&mut self, code: Code, words: &[u32]) -> Result<()> {
        let (cx, (pointers, rest)) = (self.cx, split::<2>(words)?);
        let [target, source] = self.values(&pointers)?;
        let (size, rest) = match (code, cx.pointee(self.type_of(target)).or(cx.pointee(self.type_of(source)))) {
            (Code::CopyMemorySized, _) => split(rest).and_then(|([size], rest)| Ok((self.value(size)?, rest)))?,
            (_, Some(copied)) => (cx.i64(self.layout.size(copied)).into(), rest),
            (_, None) => bail!(InvalidModule, "neither operand is a typed pointer"),
        };
        let typed = [target, source].iter().all(|&pointer| cx.is_pointer(self.type_of(pointer)));
        if !typed || !matches!(cx[self.type_of(size)], Type::Int(_)) {
            bail!(InvalidModule, "the operands are not two pointers and an integer");
        }
        let (mut access, rest) = self.access(rest)?;
        let of_source =
            if rest.is_empty() { Access { align: access.align, ..Access::default() } } else { self.only_access(rest)? };
        let volatile = cx.bool((access.flags | of_source.flags).contains(Flags::VOLATILE)).into();
        let call = self.call_intrinsic(Intrinsic::Memcpy, TypeId::VOID, &[target, source, size, volatile]);
        self.builder().align_arguments(call, &[access.align, of_source.align]);

        let Some(call) = call.as_inst().map(|id| &mut self.frame.body[id]) else { return Ok(()) };
        access.others.extend(of_source.others);
        if !access.others.is_empty() {
            call.extras_mut().memory_access = access.others;
        }
        Ok(())
    }

    /// LLVM marks only whole variables. Any other marker is a hint that can go.
    pub(super) fn lifetime_marker(&mut self, code: Code, words: &[u32]) -> Result<()> {
        let &[pointer, size] = words else { return Err(Malformed::MissingOperand.into()) };
        let pointer = self.value(pointer)?;
        let variable = self.frame.body.strip_pointer_casts(self.cx, pointer);
        if let Some(Op::Alloca { allocated, .. }) = self.frame.body.definition(variable).map(|inst| inst.op)
            && (size == 0 || u64::from(size) >= self.layout.size(allocated))
        {
            let marker = if code == Code::LifetimeStart { Intrinsic::LifetimeStart } else { Intrinsic::LifetimeEnd };
            self.call_intrinsic(marker, TypeId::VOID, &[variable]);
        }
        Ok(())
    }
}
