//! Calls of the module's own functions, and of those that it imports.

use super::{Writer, refusal};
use crate::error::Result;
use crate::ir::*;

impl Writer<'_, '_> {
    pub fn call(&mut self, id: InstId) -> Result<()> {
        let inst = &self.body[id];
        let Some(callee) = self.module.callee(inst) else {
            let is_assembly = matches!(inst.operands[0].as_const().map(|id| &self.cx[id]), Some(Constant::Asm(_)));
            return Err(refusal(if is_assembly { "inline assembly" } else { "an indirect call" }));
        };
        let expression = match self.names.functions[callee].is_empty() {
            true => self.provided_call(id, callee)?,
            false => Some(self.ordinary_call(inst, callee)?),
        };
        match expression {
            Some(expression) if inst.ty == TypeId::VOID => self.line(&format!("{expression};")),
            Some(expression) => _ = self.define(id, &expression)?,
            None => {}
        }
        Ok(())
    }

    fn ordinary_call(&mut self, inst: &Inst, callee: FunctionId) -> Result<String> {
        let (cx, function) = (self.cx, &self.module.functions[callee]);
        let (signature, mut arguments) = (function.signature(cx), Vec::new());
        for (index, (&argument, &param)) in inst.arguments().iter().zip(&signature.params).enumerate() {
            let attributes = cx[function.attributes].param(index);
            arguments.push(match attributes.ty("byval") {
                Some(contents) => {
                    self.object(argument, contents, attributes.int("align").unwrap_or(0) as u32, false)?
                }
                None => self.value_as(argument, param)?,
            });
        }
        for variable in self.variables.reached[callee].clone() {
            arguments.push(self.value(self.module.global_address(variable).into())?);
        }
        let call = format!("{}({})", self.names.functions[callee], arguments.join(", "));
        self.coerce(call, signature.result, inst.ty)
    }
}
