//! What describes source variables and labels in the code: records since LLVM 19, and `llvm.dbg.*` calls before.

use super::body::BodyReader;
use super::fields::Fields;
use super::metadata::Wrapped;
use crate::error::Result;
use crate::ir::*;
use crate::llvm::bitcode::cursor::Record;
use crate::llvm::bitcode::records::inst as code;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum DebugCall {
    Value,
    Declare,
    Label,
}

impl DebugCall {
    pub fn named(name: &str) -> Option<Self> {
        match name.strip_prefix("llvm.dbg.")? {
            "value" | "assign" => Some(Self::Value),
            "declare" | "addr" => Some(Self::Declare),
            "label" => Some(Self::Label),
            _ => None,
        }
    }
}

fn describing(is_address: bool, variable: MetadataId, expression: MetadataId) -> Op {
    if is_address { Op::DebugDeclare { variable, expression } } else { Op::DebugValue { variable, expression } }
}

impl BodyReader<'_> {
    pub fn debug_record(&mut self, record: &Record) -> Result<Inst> {
        let mut fields = Fields::of(record);
        let (location, subject) = (self.nodes.mention(fields.next()?), self.nodes.mention(fields.next()?));
        let (op, operands) = if record.code == code::DEBUG_LABEL {
            (Op::DebugLabel { label: subject }, Operands::new())
        } else {
            let op = describing(record.code == code::DEBUG_DECLARE, subject, self.nodes.mention(fields.next()?));
            if record.code == code::DEBUG_PLAIN_VALUE {
                (op, Operands::from_slice(&[self.untyped(&mut fields)?]))
            } else {
                let wrapper = self.nodes.mention(fields.next()?);
                (op, self.described(wrapper))
            }
        };
        Ok(Inst { operands, location: Some(location), ..Inst::new(op, TypeId::VOID, &[]) })
    }

    pub fn debug_call(&mut self, intrinsic: DebugCall, mut arguments: Fields) -> Result<(Op, Operands)> {
        let mut next = || arguments.next().map(|distance| self.nodes.mention(self.absolute(distance)));
        let first = next()?;
        if intrinsic == DebugCall::Label {
            return Ok((Op::DebugLabel { label: first }, Operands::new()));
        }
        let op = describing(intrinsic == DebugCall::Declare, next()?, next()?);
        Ok((op, self.described(first)))
    }

    /// The values that a node wraps. There are none for a variable that is optimised out.
    fn described(&mut self, wrapper: MetadataId) -> Operands {
        let Some(Wrapped::List(list)) = self.nodes.wrapped.get(&wrapper) else {
            return self.unwrapped(wrapper).into_iter().collect();
        };
        list.clone().into_iter().map(|member| self.unwrapped(member)).collect::<Option<_>>().unwrap_or_default()
    }

    fn unwrapped(&mut self, wrapper: MetadataId) -> Option<Value> {
        match (self.nodes.get(wrapper)?, self.nodes.wrapped.get(&wrapper)) {
            (&Metadata::Constant(constant), _) => Some(constant.into()),
            (_, Some(&Wrapped::Local(number))) => Some(self.value(number)),
            _ => None,
        }
    }
}
