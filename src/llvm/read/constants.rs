//! Constants.

use inkwell::llvm_sys::LLVMValueKind::*;

use super::ffi::*;
use super::operations::describe;
use super::{Importer, printed};
use crate::error::{Result, bail};
use crate::ir::*;

impl Importer<'_, '_> {
    pub(super) fn constant(&mut self, value: LLVMValueRef) -> Result<ConstId> {
        if let Some(&known) = self.known.constants.get(&value) {
            return Ok(known);
        }
        let ty = self.ty(unsafe { LLVMTypeOf(value) })?;
        let id = self.cx.constant(ty, self.new_constant(value, ty)?);
        self.known.constants.insert(value, id);
        Ok(id)
    }

    /// Variables and aliases are known from the start, and so never come here.
    fn new_constant(&mut self, value: LLVMValueRef, ty: TypeId) -> Result<Constant> {
        Ok(match unsafe { LLVMGetValueKind(value) } {
            LLVMConstantIntValueKind | LLVMConstantFPValueKind => {
                match &Sink::collect(|words| unsafe { shim_constant_bits(value, words) })[..] {
                    &[bits] => self.number(ty, bits),
                    words => Constant::WideInt(words.into()),
                }
            }
            LLVMConstantDataArrayValueKind | LLVMConstantDataVectorValueKind => {
                let element = self.cx.member(ty, 0).unwrap_or(ty);
                let elements = Sink::collect(|elements| unsafe { shim_constant_elements(value, elements) });
                let members = elements.into_iter().map(|bits| self.cx.constant(element, self.number(element, bits)));
                Constant::Aggregate(members.collect())
            }
            LLVMConstantArrayValueKind | LLVMConstantStructValueKind | LLVMConstantVectorValueKind => {
                let members = (0..unsafe { LLVMGetNumOperands(value) } as u32)
                    .map(|index| self.constant(unsafe { LLVMGetOperand(value, index) }));
                Constant::Aggregate(members.collect::<Result<_>>()?)
            }
            LLVMConstantAggregateZeroValueKind
            | LLVMConstantPointerNullValueKind
            | LLVMConstantTargetNoneValueKind
            | LLVMConstantTokenNoneValueKind => Constant::Null,
            LLVMUndefValueValueKind => Constant::Undef,
            LLVMPoisonValueKind => Constant::Poison,
            LLVMFunctionValueKind => Constant::Function(self.declare_function(value)?),
            LLVMConstantExprValueKind => {
                let mut operands = Vec::new();
                let operation = describe(value, &mut operands);
                let op = self.op(value, unsafe { LLVMGetConstOpcode(value) }, &operation, &operands)?;
                Constant::Expr { op, operands: self.operands(&operation, &operands)?.into_boxed_slice() }
            }
            LLVMInlineAsmValueKind => Constant::Asm(Box::new(self.inline_asm(value)?)),
            _ => {
                let text = printed(unsafe { LLVMPrintValueToString(value) });
                bail!(InvalidLlvmModule, "the constant `{text}` cannot be translated")
            }
        })
    }

    fn number(&self, ty: TypeId, bits: u64) -> Constant {
        if self.cx.float_kind(ty).is_some() { Constant::Float(bits) } else { Constant::Int(bits) }
    }

    fn inline_asm(&mut self, asm: LLVMValueRef) -> Result<InlineAsm> {
        unsafe {
            Ok(InlineAsm {
                signature: self.ty(LLVMGetInlineAsmFunctionType(asm))?,
                text: self.symbol(counted(|size| LLVMGetInlineAsmAsmString(asm, size))),
                constraints: self.symbol(counted(|size| LLVMGetInlineAsmConstraintString(asm, size))),
                side_effects: LLVMGetInlineAsmHasSideEffects(asm) != 0,
            })
        }
    }
}
