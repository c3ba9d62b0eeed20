//! The operations that instructions and constant expressions share, and their operands.

use std::mem::MaybeUninit;

use inkwell::llvm_sys::LLVMOpcode::{self, *};
use inkwell::llvm_sys::LLVMValueKind::LLVMMetadataAsValueValueKind;

use super::ffi::*;
use super::{Importer, printed};
use crate::error::{Error, ErrorKind, Result, bail};
use crate::ir::*;

/// Each table is indexed by LLVM's number in memory.
const ORDERINGS: [Option<Ordering>; 8] = {
    use Ordering::*;
    [None, Some(Unordered), Some(Monotonic), None, Some(Acquire), Some(Release), Some(AcqRel), Some(SeqCst)]
};
const FLOAT_PREDICATES: [FloatPredicate; 16] = {
    use FloatPredicate::*;
    [False, Oeq, Ogt, Oge, Olt, Ole, One, Ord, Uno, Ueq, Ugt, Uge, Ult, Ule, Une, True]
};
/// From the number of the first.
const INT_PREDICATES: [IntPredicate; 10] = {
    use IntPredicate::*;
    [Eq, Ne, Ugt, Uge, Ult, Ule, Sgt, Sge, Slt, Sle]
};
#[rustfmt::skip]
const RMW_OPS: [RmwOp; 21] = {
    use RmwOp::*;
    [
        Xchg, Add, Sub, And, Nand, Or, Xor, Max, Min, UMax, UMin, FAdd, FSub, FMax, FMin, FMaximum, FMinimum,
        UIncWrap, UDecWrap, USubCond, USubSat,
    ]
};

/// Replaces `operands` by those of `user`.
#[inline]
pub(super) fn describe(user: LLVMValueRef, operands: &mut Vec<LLVMValueRef>) -> Operation {
    operands.clear();
    let mut operation = MaybeUninit::uninit();
    // SAFETY: the shim writes every field.
    unsafe {
        shim_describe(user, operation.as_mut_ptr(), Sink::to(operands));
        operation.assume_init()
    }
}

impl Importer<'_, '_> {
    #[inline]
    pub(super) fn operand(&mut self, value: LLVMValueRef) -> Result<Value> {
        if let Some((_, id)) = self.known.previous.filter(|&(previous, _)| previous == value) {
            return Ok(id.into());
        }
        if let Some(&local) = self.known.locals.get(&value) {
            return Ok(local);
        }
        if let Some(&constant) = self.known.constants.get(&value) {
            return Ok(constant.into());
        }
        if unsafe { LLVMGetValueKind(value) } == LLVMMetadataAsValueValueKind {
            return Ok(Value::Metadata(self.metadata(unsafe { LLVMValueAsMetadata(value) })));
        }
        self.constant(value).map(Value::Const)
    }

    #[inline]
    pub(super) fn operands(&mut self, operation: &Operation, values: &[LLVMValueRef]) -> Result<Operands> {
        let literals = unsafe { operation.literals.get() };
        let mut operands = Operands::with_capacity(values.len() + literals.len());
        for &value in values {
            operands.push(self.operand(value)?);
        }
        for &literal in literals {
            operands.push(Value::Literal(literal));
        }
        Ok(operands)
    }

    #[inline]
    pub(super) fn op(
        &mut self,
        user: LLVMValueRef,
        opcode: LLVMOpcode,
        operation: &Operation,
        operands: &[LLVMValueRef],
    ) -> Result<Op> {
        if let Some(op) = plain_op(opcode) {
            return Ok(op);
        }
        let Ok(align) = u32::try_from(operation.align) else {
            bail!(InvalidLlvmModule, "an alignment of {} bytes cannot be translated", operation.align)
        };
        let variant = operation.variant as usize;
        let atomic = self.atomic(operation);
        let op = match opcode {
            LLVMBr => Some(if operands.len() == 1 { Op::Branch } else { Op::CondBranch }),
            LLVMICmp => INT_PREDICATES.get(variant.wrapping_sub(IntPredicate::Eq as usize)).copied().map(Op::ICmp),
            LLVMFCmp => FLOAT_PREDICATES.get(variant).copied().map(Op::FCmp),
            LLVMAlloca => Some(Op::Alloca { allocated: self.ty(operation.subject)?, align }),
            LLVMLoad => Some(Op::Load { align, atomic }),
            LLVMStore => Some(Op::Store { align, atomic }),
            LLVMGetElementPtr => Some(Op::Gep { source: self.ty(operation.subject)?, in_bounds: operation.in_bounds }),
            LLVMAtomicRMW => atomic.zip(RMW_OPS.get(variant)).map(|(atomic, &op)| Op::AtomicRmw { op, align, atomic }),
            LLVMAtomicCmpXchg => {
                atomic.zip(ORDERINGS[variant]).map(|(atomic, failure)| Op::CmpXchg { align, atomic, failure })
            }
            LLVMFence => atomic.map(Op::Fence),
            LLVMCall => Some(Op::Call {
                signature: self.call_signature(operation.subject, operands[0])?,
                convention: CallingConvention(operation.variant as u16),
                attributes: self.attributes(user, operation.attributes)?,
            }),
            _ => None,
        };
        op.ok_or_else(|| Error::new(ErrorKind::InvalidInstruction, printed(unsafe { LLVMPrintValueToString(user) })))
    }

    #[inline]
    fn atomic(&self, operation: &Operation) -> Option<Atomic> {
        let ordering = ORDERINGS[operation.ordering as usize]?;
        let scope = Sink::collect(|name| unsafe { shim_scope_name(self.source.context, operation.scope, name) });
        Some(Atomic { ordering, scope: self.name(&scope) })
    }

    /// The callee's own type, with its hints, unless the call disagrees with it.
    fn call_signature(&mut self, signature: LLVMTypeRef, callee: LLVMValueRef) -> Result<TypeId> {
        let plain = self.ty(signature)?;
        if !self.spellings.has_pointees {
            return Ok(plain);
        }
        let declared = self.known.functions.get(&callee).map(|&callee| self.module.functions[callee].ty);
        Ok(declared.filter(|&declared| self.cx.same_shape(declared, plain)).unwrap_or(plain))
    }
}

/// The operations that their opcode says all about.
#[inline]
fn plain_op(opcode: LLVMOpcode) -> Option<Op> {
    Some(match opcode {
        LLVMRet => Op::Return,
        LLVMSwitch => Op::Switch,
        LLVMUnreachable => Op::Unreachable,
        LLVMPHI => Op::Phi,
        LLVMFNeg => Op::FNeg,
        LLVMSelect => Op::Select,
        LLVMFreeze => Op::Freeze,
        LLVMExtractElement => Op::ExtractElement,
        LLVMInsertElement => Op::InsertElement,
        LLVMShuffleVector => Op::Shuffle,
        LLVMExtractValue => Op::ExtractValue,
        LLVMInsertValue => Op::InsertValue,
        LLVMAdd => Op::Binary(BinaryOp::Add),
        LLVMSub => Op::Binary(BinaryOp::Sub),
        LLVMMul => Op::Binary(BinaryOp::Mul),
        LLVMUDiv => Op::Binary(BinaryOp::UDiv),
        LLVMSDiv => Op::Binary(BinaryOp::SDiv),
        LLVMURem => Op::Binary(BinaryOp::URem),
        LLVMSRem => Op::Binary(BinaryOp::SRem),
        LLVMShl => Op::Binary(BinaryOp::Shl),
        LLVMLShr => Op::Binary(BinaryOp::LShr),
        LLVMAShr => Op::Binary(BinaryOp::AShr),
        LLVMAnd => Op::Binary(BinaryOp::And),
        LLVMOr => Op::Binary(BinaryOp::Or),
        LLVMXor => Op::Binary(BinaryOp::Xor),
        LLVMFAdd => Op::Binary(BinaryOp::FAdd),
        LLVMFSub => Op::Binary(BinaryOp::FSub),
        LLVMFMul => Op::Binary(BinaryOp::FMul),
        LLVMFDiv => Op::Binary(BinaryOp::FDiv),
        LLVMFRem => Op::Binary(BinaryOp::FRem),
        LLVMTrunc => Op::Cast(CastOp::Trunc),
        LLVMZExt => Op::Cast(CastOp::ZExt),
        LLVMSExt => Op::Cast(CastOp::SExt),
        LLVMFPToUI => Op::Cast(CastOp::FpToUi),
        LLVMFPToSI => Op::Cast(CastOp::FpToSi),
        LLVMUIToFP => Op::Cast(CastOp::UiToFp),
        LLVMSIToFP => Op::Cast(CastOp::SiToFp),
        LLVMFPTrunc => Op::Cast(CastOp::FpTrunc),
        LLVMFPExt => Op::Cast(CastOp::FpExt),
        LLVMPtrToInt | LLVMPtrToAddr => Op::Cast(CastOp::PtrToInt),
        LLVMIntToPtr => Op::Cast(CastOp::IntToPtr),
        LLVMBitCast => Op::Cast(CastOp::Bitcast),
        LLVMAddrSpaceCast => Op::Cast(CastOp::AddrSpaceCast),
        _ => return None,
    })
}
