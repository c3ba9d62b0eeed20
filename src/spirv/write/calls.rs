//! Calls: direct, through pointers, of inline assembly, and of the intrinsics that are instructions in SPIR-V.

use smallvec::smallvec;
use spirv::{Capability, Decoration, Op};

use super::section::push_text;
use super::{Id, Words, Writer};
use crate::error::{Error, ErrorKind, Result, bail};
use crate::grammar::Extension;
use crate::ir::{self, Body, Constant, FunctionId, InlineAsm, Inst, InstId, Intrinsic, TypeId, Value};

impl Writer<'_> {
    pub(super) fn require_function_pointers(&mut self) -> Result<()> {
        const EXTENSION: Extension = Extension::SPV_INTEL_function_pointers;
        if !self.options.allows(EXTENSION) {
            let error = Error::new(ErrorKind::FunctionPointers, format!("function pointers need {EXTENSION}"));
            return Err(error.with_extension_help(EXTENSION));
        }
        self.needs.capability(Capability::FunctionPointersINTEL as u32);
        Ok(())
    }

    /// Returns the result's id, or zero if it has none.
    pub(super) fn write_call(&mut self, body: &Body, id: InstId, inst: &Inst) -> Result<Id> {
        let (ir::Op::Call { attributes, .. }, callee) = (inst.op, inst.operands[0]) else { return Ok(0) };
        let (op, callee) = match (callee, self.module.callee(inst)) {
            (Value::Const(address), Some(function)) => match self.module.functions[function].intrinsic {
                Some(Intrinsic::Memcpy) => return self.write_copy(inst, attributes).map(|()| 0),
                Some(Intrinsic::LifetimeStart) => {
                    return self.write_lifetime(Op::LifetimeStart, body, inst).map(|()| 0);
                }
                Some(Intrinsic::LifetimeEnd) => return self.write_lifetime(Op::LifetimeStop, body, inst).map(|()| 0),
                Some(_) if !self.options.allows_unknown_intrinsic(self.module.function_name(function)) => {
                    bail!(InvalidFunctionCall, "{}", self.module.function_name(function))
                }
                _ => {
                    self.check_arguments(body, inst, function)?;
                    self.note_address(address);
                    self.functions.is_called[function] = true;
                    (Op::FunctionCall, self.function_id(function)?)
                }
            },
            (Value::Const(asm), _) if matches!(self.cx[asm], Constant::Asm(_)) => {
                (Op::AsmCallINTEL, self.const_id(asm)?)
            }
            _ => {
                self.require_function_pointers()?;
                (Op::FunctionPointerCallINTEL, self.value_id(callee)?)
            }
        };
        let mut words: Words = smallvec![self.type_id(inst.ty)?, 0, callee];
        self.push_values(&mut words, inst.arguments())?;
        words[1] = self.result_id(id);
        self.sections.code.emit(op, &words)?;
        Ok(words[1])
    }

    fn check_arguments(&mut self, body: &Body, call: &Inst, callee: FunctionId) -> Result<()> {
        let (cx, function) = (self.cx, &self.module.functions[callee]);
        self.type_id(function.ty)?;
        let signature = function.signature(cx);
        let passed = call.arguments().iter().map(|&argument| body.type_of(cx, argument)).chain([call.ty]);
        let mut fits = call.arguments().len() == signature.params.len();
        for (passed, &declared) in passed.zip(signature.params.iter().chain([&signature.result])) {
            fits &= passed == declared || self.type_id(passed)? == self.type_id(declared)?;
        }
        if !fits {
            bail!(InvalidInstruction, "the call's types are not those of @{}", self.module.function_name(callee));
        }
        Ok(())
    }

    pub(super) fn function_pointer(&mut self, function: FunctionId, ty: TypeId) -> Result<Id> {
        self.require_function_pointers()?;
        let (id, own_type) = (self.function_id(function)?, self.cx.const_type(self.module.function_address(function)));
        if self.cx.pointee(ty).is_none() || self.type_id(ty)? == self.type_id(own_type)? {
            let pointer = self.emit_constant(Op::ConstantFunctionPointerINTEL, ty, &[id])?;
            self.name(pointer, self.module.spirv.function_pointer_names.get(&function).copied());
            return Ok(pointer);
        }
        let pointer = self.const_id(self.module.function_address(function))?;
        self.emit_constant(Op::SpecConstantOp, ty, &[Op::Bitcast as u32, pointer])
    }

    pub(super) fn inline_assembly(&mut self, asm: &InlineAsm) -> Result<Id> {
        self.needs.capability(Capability::AsmINTEL as u32);
        if self.constants.asm_target == 0 {
            self.constants.asm_target = self.fresh_id();
            let target = [self.constants.asm_target];
            self.sections.values.emit_with_text(Op::AsmTargetINTEL, &target, &self.module.triple, &[])?;
        }
        let result = self.cx.signature(asm.signature).map_or(TypeId::VOID, |signature| signature.result);
        let (result, signature, id) = (self.type_id(result)?, self.type_id(asm.signature)?, self.fresh_id());
        let mut words: Words = smallvec![result, id, signature, self.constants.asm_target];
        push_text(&mut words, &self.cx[asm.text])?;
        push_text(&mut words, &self.cx[asm.constraints])?;
        self.sections.values.emit(Op::AsmINTEL, &words)?;
        if asm.side_effects {
            self.decorate(id, &ir::Decoration::new(Decoration::SideEffectsINTEL as u32, &[]))?;
        }
        Ok(id)
    }
}
