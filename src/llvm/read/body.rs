//! The blocks and instructions of a function.

use super::ffi::*;
use super::operations::describe;
use super::{Importer, name_of, printed};
use crate::error::{ErrorKind, Result};
use crate::ir::*;

impl Importer<'_, '_> {
    pub(super) fn body(&mut self, function: LLVMValueRef, params: &[TypeId]) -> Result<Body> {
        let mut body = Body::new(params);
        let (instructions, ends) = self.number_locals(function, &mut body);
        body.insts.reserve(instructions.len());
        // Debug instructions take the handles after those that `number_locals` gave out.
        let mut debug_insts = Vec::new();
        let (mut operands, mut start) = (Vec::new(), 0);
        for (block, end) in body.blocks.ids().zip(ends) {
            let mut listed = Vec::with_capacity(end - start);
            for &value in &instructions[start..end] {
                let operation = describe(value, &mut operands);
                if operation.has_debug_records {
                    let before = instructions.len() + debug_insts.len();
                    self.debug_records(value, &mut debug_insts);
                    listed.extend((before..instructions.len() + debug_insts.len()).map(InstId::new));
                }
                let inst = self.instruction(value, &operation, &operands).map_err(|error| match error.kind() {
                    ErrorKind::InvalidInstruction => error,
                    _ => error.at_text(printed(unsafe { LLVMPrintValueToString(value) })),
                })?;
                let id = body.insts.push(inst);
                listed.push(id);
                self.known.previous = Some((value, id));
            }
            (body[block].insts, start) = (listed, end);
        }
        for inst in debug_insts {
            body.insts.push(inst);
        }
        self.hint_locals(function, &mut body)?;
        Ok(body)
    }

    /// Gives local values their handles, since operands may refer forward. Returns the instructions, and where
    /// each block's end.
    fn number_locals(&mut self, function: LLVMValueRef, body: &mut Body) -> (Vec<LLVMValueRef>, Vec<usize>) {
        let (mut instructions, mut ends) = (Vec::new(), Vec::new());
        let params = (0..body.params.len() as u32).map(|at| (unsafe { LLVMGetParam(function, at) }, Value::Param(at)));
        let mut locals: Vec<(LLVMValueRef, Value)> = params.collect();
        for block in linked(unsafe { LLVMGetFirstBasicBlock(function) }, LLVMGetNextBasicBlock) {
            let label = unsafe { LLVMBasicBlockAsValue(block) };
            locals.push((label, Value::Block(body.append_block(self.name(name_of(label))))));
            for value in linked(unsafe { LLVMGetFirstInstruction(block) }, LLVMGetNextInstruction) {
                if unsafe { shim_is_used_afar(value) } {
                    locals.push((value, InstId::new(instructions.len()).into()));
                }
                instructions.push(value);
            }
            ends.push(instructions.len());
        }
        self.known.locals = locals.into_iter().collect();
        (instructions, ends)
    }

    #[inline]
    fn instruction(&mut self, value: LLVMValueRef, operation: &Operation, operands: &[LLVMValueRef]) -> Result<Inst> {
        let op = self.op(value, unsafe { LLVMGetInstructionOpcode(value) }, operation, operands)?;
        let extras =
            operation.has_attachments.then(|| Extras { metadata: self.attachments(value), ..Extras::default() });
        Ok(Inst {
            op,
            ty: self.ty(operation.ty)?,
            operands: self.operands(operation, operands)?,
            flags: Flags::from_bits_retain(operation.flags),
            name: self.name(unsafe { operation.name.get() }),
            location: self.optional_metadata(operation.location),
            extras: extras.map(Box::new),
        })
    }
}
