//! The records of instructions. Only what is needed to find a result's type is checked: the rest is the verifier's.

use std::sync::atomic::Ordering::Relaxed;

use super::body::BodyReader;
use super::fields::{Fields, access_alignment, alignment, decode, item, narrow, undefined, unknown};
use super::types::address_space;
use super::values::{Typed, append_mask, binary, cast};
use crate::error::{Error, ErrorKind, Result, bail};
use crate::ir::*;
use crate::llvm::bitcode::cursor::damaged;
use crate::llvm::bitcode::records::{alloca, call, inst as code};
use crate::llvm::bitcode::tables::{self, signed_value};

/// The mark of an `atomicrmw` that need be atomic only lane by lane, which a whole one also is.
const ELEMENTWISE: u64 = 1 << 5;

/// The operation, the type of the result, the operands and the flags.
type Decoded = (Op, TypeId, Operands, Flags);

impl BodyReader<'_> {
    #[inline(always)]
    pub fn read_instruction(&mut self, code: u32, mut fields: Fields) -> Result<()> {
        let fields = &mut fields;
        let (op, ty, operands, flags) = match code {
            code::BINARY => self.binary(fields)?,
            code::LOAD | code::ATOMIC_LOAD => self.load(fields, code == code::ATOMIC_LOAD)?,
            code::STORE | code::ATOMIC_STORE => self.store(fields, code == code::ATOMIC_STORE)?,
            code::GEP => self.address(fields)?,
            code::CAST => self.cast(fields)?,
            code::CALL => self.call(fields)?,
            code::ALLOCA => self.alloca(fields)?,
            code::RETURN | code::BRANCH | code::SWITCH | code::UNREACHABLE | code::PHI => self.control(code, fields)?,
            code::FENCE | code::ATOMIC_RMW | code::COMPARE_EXCHANGE => self.atomic(code, fields)?,
            _ => self.computation(code, fields)?,
        };
        self.append(op, ty, operands, flags);
        Ok(())
    }

    #[inline(always)]
    fn binary(&mut self, fields: &mut Fields) -> Result<Decoded> {
        use BinaryOp::*;
        let ((left, ty), right) = (self.typed(fields)?, self.untyped(fields)?);
        let op = binary(self.cx, fields.next()?, ty)?;
        let possible = match op {
            Add | Sub | Mul | Shl => Flags::NO_UNSIGNED_WRAP | Flags::NO_SIGNED_WRAP,
            UDiv | SDiv | LShr | AShr => Flags::EXACT,
            FAdd | FSub | FMul | FDiv | FRem => Flags::FAST,
            URem | SRem | And | Or | Xor => Flags::empty(),
        };
        Ok((Op::Binary(op), ty, few([left, right]), flags(fields, possible)))
    }

    #[inline(always)]
    fn cast(&mut self, fields: &mut Fields) -> Result<Decoded> {
        let ((value, from), ty) = (self.typed(fields)?, self.ty(fields)?);
        let op = cast(self.cx, &self.tables.types, fields.next()?, from, ty)?;
        let possible = if matches!(op, CastOp::FpTrunc | CastOp::FpExt) { Flags::FAST } else { Flags::empty() };
        Ok((Op::Cast(op), ty, few([value]), flags(fields, possible)))
    }

    #[inline(always)]
    fn load(&mut self, fields: &mut Fields, is_atomic: bool) -> Result<Decoded> {
        let ((pointer, _), ty) = (self.typed(fields)?, self.ty(fields)?);
        let (align, flags, atomic) = self.access(fields, is_atomic)?;
        Ok((Op::Load { align, atomic }, ty, few([pointer]), flags))
    }

    #[inline(always)]
    fn store(&mut self, fields: &mut Fields, is_atomic: bool) -> Result<Decoded> {
        let ((pointer, _), (value, _)) = (self.typed(fields)?, self.typed(fields)?);
        let (align, flags, atomic) = self.access(fields, is_atomic)?;
        Ok((Op::Store { align, atomic }, TypeId::VOID, few([value, pointer]), flags))
    }

    #[inline(always)]
    fn access(&self, fields: &mut Fields, is_atomic: bool) -> Result<(u32, Flags, Option<Atomic>)> {
        let (align, flags) = (access_alignment(fields.next()?)?, flag(fields.next()?, Flags::VOLATILE));
        let atomic = if is_atomic { Some(self.ordering(fields)?) } else { None };
        fields.finish().map(|()| (align, flags, atomic))
    }

    #[inline]
    fn address(&mut self, fields: &mut Fields) -> Result<Decoded> {
        let (in_bounds, source, (base, base_type)) = (fields.next()? & 1 != 0, self.ty(fields)?, self.typed(fields)?);
        let (mut operands, mut lanes) = (few([base]), None);
        while !fields.is_empty() {
            let (index, ty) = self.typed(fields)?;
            operands.push(index);
            if ty != TypeId::I32 && ty != TypeId::I64 {
                lanes = lanes.or(self.cx.lanes(ty));
            }
        }
        Ok((Op::Gep { source, in_bounds }, self.values.address_type(base_type, lanes)?, operands, Flags::empty()))
    }

    fn alloca(&mut self, fields: &mut Fields) -> Result<Decoded> {
        let (allocated, _, count) = (self.ty(fields)?, self.ty(fields)?, self.value(fields.next()?));
        let marks = fields.next()?;
        if marks & alloca::EXPLICIT_TYPE == 0 {
            return Err(damaged("an `alloca` has no type"));
        }
        let op = Op::Alloca { allocated, align: alignment(alloca::unpack_alignment(marks))? };
        let space = fields.optional().map_or(Ok(self.tables.alloca_space), address_space)?;
        let operands = if self.cx.as_int(count) == Some(1) { Operands::new() } else { few([count]) };
        fields.finish().map(|()| (op, self.values.pointer(space), operands, Flags::empty()))
    }

    fn call(&mut self, fields: &mut Fields) -> Result<Decoded> {
        let (attributes, marks) = (self.tables.attributes.get(fields.next()?)?, fields.next()?);
        let fast = if marks & call::HAS_FAST_MATH == 0 { Flags::empty() } else { flags(fields, Flags::FAST) };
        let ty = self.ty(fields)?;
        let signature = self.cx.signature(ty).filter(|_| marks & call::EXPLICIT_TYPE != 0);
        let signature = signature.ok_or_else(|| damaged("a call has no function type"))?;

        let callee = item(&self.tables.callees, self.absolute(fields.at(0)));
        if let Some(intrinsic) = callee.and_then(|callee| callee.debug_intrinsic) {
            let (op, operands) = self.debug_call(intrinsic, Fields(fields.0.get(1..).unwrap_or_default()))?;
            return Ok((op, TypeId::VOID, operands, Flags::empty()));
        }
        // Reading first keeps the threads from taking the cache line from each other.
        if let Some(callee) = callee.filter(|callee| !callee.is_called.load(Relaxed)) {
            callee.is_called.store(true, Relaxed);
        }

        let mut operands = Operands::with_capacity(fields.0.len());
        operands.push(self.typed(fields)?.0);
        for &param in &signature.params {
            operands.push(if param == TypeId::METADATA {
                self.metadata_argument(fields)?
            } else {
                self.untyped(fields)?
            });
        }
        while signature.variadic && !fields.is_empty() {
            operands.push(self.typed(fields)?.0);
        }
        fields.finish()?;
        let convention = match CallingConvention((marks >> call::CONVENTION_SHIFT & call::CONVENTION_MASK) as u16) {
            // Older clang calls a kernel with the kernel's own convention.
            CallingConvention::SPIR_KERNEL => CallingConvention::SPIR_FUNC,
            other => other,
        };
        let op = Op::Call { signature: ty, convention, attributes };
        Ok((op, signature.result, operands, fast | flag(marks & call::TAIL, Flags::TAIL)))
    }

    fn metadata_argument(&mut self, fields: &mut Fields) -> Result<Value> {
        let id = self.nodes.mention(self.absolute(fields.next()?));
        if self.nodes.wrapped.contains_key(&id) {
            bail!(InvalidLlvmModule, "a local value that is passed as metadata cannot be translated");
        }
        Ok(Value::Metadata(id))
    }

    fn control(&mut self, code: u32, fields: &mut Fields) -> Result<Decoded> {
        let (op, operands) = match (code, fields.0.len()) {
            (code::PHI, _) => return self.phi(fields),
            (code::RETURN, 0) => (Op::Return, Operands::new()),
            (code::RETURN, _) => (Op::Return, few([self.typed(fields)?.0])),
            (code::BRANCH, 1) => (Op::Branch, few([self.block(fields.next()?)?])),
            (code::BRANCH, _) => {
                let (yes, no) = (self.block(fields.next()?)?, self.block(fields.next()?)?);
                (Op::CondBranch, few([self.untyped(fields)?, yes, no]))
            }
            (code::SWITCH, count) => {
                let mut operands = Operands::with_capacity(count);
                self.ty(fields)?;
                operands.extend([self.untyped(fields)?, self.block(fields.next()?)?]);
                while let Some(case) = fields.optional() {
                    operands.extend([self.values.constant(case)?.into(), self.block(fields.next()?)?]);
                }
                (Op::Switch, operands)
            }
            _ => (Op::Unreachable, Operands::new()),
        };
        fields.finish().map(|()| (op, TypeId::VOID, operands, Flags::empty()))
    }

    fn phi(&mut self, fields: &mut Fields) -> Result<Decoded> {
        let ty = self.ty(fields)?;
        let edges = fields.take(fields.0.len() as u64 & !1)?;
        let mut operands = Operands::with_capacity(edges.len());
        for edge in edges.chunks_exact(2) {
            operands.push(self.value(self.absolute(signed_value(edge[0]) as u64)));
            operands.push(self.block(edge[1])?);
        }
        Ok((Op::Phi, ty, operands, flags(fields, Flags::FAST)))
    }

    fn atomic(&mut self, code: u32, fields: &mut Fields) -> Result<Decoded> {
        if code == code::FENCE {
            let op = Op::Fence(self.ordering(fields)?);
            return fields.finish().map(|()| (op, TypeId::VOID, Operands::new(), Flags::empty()));
        }
        let ((pointer, _), (value, ty)) = (self.typed(fields)?, self.typed(fields)?);
        let decoded = if code == code::ATOMIC_RMW {
            let op = decode("atomic operation", fields.next()? & !ELEMENTWISE, tables::update)?;
            let (flags, atomic) = (flag(fields.next()?, Flags::VOLATILE), self.ordering(fields)?);
            (Op::AtomicRmw { op, align: access_alignment(fields.next()?)?, atomic }, ty, few([pointer, value]), flags)
        } else {
            let (new, volatile) = (self.untyped(fields)?, flag(fields.next()?, Flags::VOLATILE));
            let (atomic, failure) = (self.ordering(fields)?, decode("ordering", fields.next()?, tables::ordering)?);
            let (weak, align) = (flag(fields.next()?, Flags::WEAK), access_alignment(fields.next()?)?);
            let result = self.cx.literal_struct(&[ty, TypeId::BOOL]);
            (Op::CmpXchg { align, atomic, failure }, result, few([pointer, value, new]), volatile | weak)
        };
        fields.finish().map(|()| decoded)
    }

    fn ordering(&self, fields: &mut Fields) -> Result<Atomic> {
        let ordering = decode("ordering", fields.next()?, tables::ordering)?;
        let scope = item(&self.tables.scopes, fields.next()?).ok_or_else(|| undefined("a scope"))?;
        Ok(Atomic { ordering, scope: *scope })
    }

    fn computation(&mut self, code: u32, fields: &mut Fields) -> Result<Decoded> {
        let cx = self.cx;
        let element = |ty| cx.lanes(ty).map(|_| cx.scalar(ty)).ok_or_else(|| damaged("an operand is no vector"));
        let (op, ty, operands) = match code {
            code::COMPARE => {
                let ((left, ty), right) = (self.typed(fields)?, self.untyped(fields)?);
                let op = decode("comparison", fields.next()?, tables::comparison)?;
                (op, cx.with_scalar(ty, TypeId::BOOL), few([left, right]))
            }
            code::SELECT => {
                let ((yes, ty), no) = (self.typed(fields)?, self.untyped(fields)?);
                (Op::Select, ty, few([self.typed(fields)?.0, yes, no]))
            }
            code::NEGATE => {
                let (value, ty) = self.typed(fields)?;
                (decode("operation", fields.next()?, |op| (op == 0).then_some(Op::FNeg))?, ty, few([value]))
            }
            code::VA_ARG => {
                let (_, list) = (self.ty(fields)?, self.untyped(fields)?);
                (Op::VaArg, self.ty(fields)?, few([list]))
            }
            code::FREEZE => self.typed(fields).map(|(value, ty)| (Op::Freeze, ty, few([value])))?,
            code::EXTRACT_ELEMENT => {
                let (vector, ty) = self.typed(fields)?;
                (Op::ExtractElement, element(ty)?, few([vector, self.typed(fields)?.0]))
            }
            code::INSERT_ELEMENT => {
                let (vector, ty) = self.typed(fields)?;
                (Op::InsertElement, ty, few([vector, self.untyped(fields)?, self.typed(fields)?.0]))
            }
            code::SHUFFLE => {
                let (first, ty) = self.typed(fields)?;
                let mut operands = few([first, self.untyped(fields)?]);
                let lanes = append_mask(cx, self.values.constant(self.absolute(fields.next()?))?, &mut operands)?;
                (Op::Shuffle, cx.vector_type(element(ty)?, lanes), operands)
            }
            code::EXTRACT_VALUE => {
                let (aggregate, ty) = self.typed(fields)?;
                let operands = with_indices(few([aggregate]), fields)?;
                let member = cx.indexed_type(ty, &operands[1..]).ok_or_else(|| undefined("a member"))?;
                (Op::ExtractValue, member, operands)
            }
            code::INSERT_VALUE => {
                let ((aggregate, ty), (member, _)) = (self.typed(fields)?, self.typed(fields)?);
                (Op::InsertValue, ty, with_indices(few([aggregate, member]), fields)?)
            }
            _ => return Err(refusal(code)),
        };
        let possible = if matches!(op, Op::FCmp(_) | Op::Select | Op::FNeg) { Flags::FAST } else { Flags::empty() };
        Ok((op, ty, operands, flags(fields, possible)))
    }
}

/// The fields of records.
impl BodyReader<'_> {
    /// An operand is given by how far back it is. One that is defined later wraps around.
    #[inline(always)]
    pub fn absolute(&self, distance: u64) -> u64 {
        (self.values.count() as u32).wrapping_sub(distance as u32).into()
    }

    #[inline(always)]
    fn ty(&self, fields: &mut Fields) -> Result<TypeId> {
        self.tables.types.get(fields.next()?)
    }

    /// A value whose type the instruction implies.
    #[inline(always)]
    pub fn untyped(&mut self, fields: &mut Fields) -> Result<Value> {
        Ok(self.value(self.absolute(fields.next()?)))
    }

    /// A value, which its type follows if it is defined later.
    #[inline(always)]
    fn typed(&mut self, fields: &mut Fields) -> Result<Typed> {
        let number = self.absolute(fields.next()?);
        match self.values.get(number) {
            Some(known) => Ok(known),
            None => Ok((self.forward(number), self.ty(fields)?)),
        }
    }
}

#[inline(always)]
fn few<const N: usize>(values: [Value; N]) -> Operands {
    Operands::from_slice(&values)
}

fn with_indices(mut operands: Operands, fields: &mut Fields) -> Result<Operands> {
    for &index in fields.rest() {
        operands.push(Value::Literal(narrow(index)?));
    }
    Ok(operands)
}

#[inline(always)]
fn flag(field: u64, flag: Flags) -> Flags {
    if field == 0 { Flags::empty() } else { flag }
}

/// The optional field of flags. They only allow more, so those that are not known can be left out.
#[inline(always)]
fn flags(fields: &mut Fields, possible: Flags) -> Flags {
    fields.optional().map_or(Flags::empty(), |bits| tables::flags(bits, possible))
}

#[cold]
fn refusal(code: u32) -> Error {
    let foreign = code::FOREIGN.iter().find(|row| row.0 == code);
    foreign.map_or_else(|| unknown("instruction", code), |row| Error::new(ErrorKind::InvalidInstruction, row.1))
}
