//! Constants as initialisers.
//!
//! At program scope C takes only numbers, and an address plus a number. Any other expression is worked out here.

use super::constants::string_literal;
use super::{Writer, refusal};
use crate::error::Result;
use crate::ir::*;

const MEMBERS_PER_LINE: usize = 8;

/// An integer or a pointer, as far as it is known before the variables are placed.
#[derive(Clone, Copy)]
struct Relocatable {
    base: Option<GlobalId>,
    /// Sign-extended.
    offset: i64,
}

impl Writer<'_, '_> {
    /// A constant as what follows the `=` of a variable in memory. `scalar` writes what needs no braces.
    pub fn initializer(&mut self, id: ConstId, scalar: fn(&mut Self, ConstId) -> Result<String>) -> Result<String> {
        let (cx, ty) = (self.cx, self.cx.const_type(id));
        let members = match (&cx[id], &cx[ty]) {
            (Constant::Aggregate(members), Type::Array { .. } | Type::LiteralStruct { .. } | Type::Struct(_)) => {
                members
            }
            (
                Constant::Null | Constant::Undef | Constant::Poison,
                Type::Array { .. } | Type::LiteralStruct { .. } | Type::Struct(_),
            ) => {
                return Ok("{}".into());
            }
            _ => return scalar(self, id),
        };
        if let Some(text) = cx.as_c_string(id).filter(|text| text.len() + 1 == members.len() && text.is_ascii()) {
            return Ok(format!("{{{}}}", string_literal(&text)));
        }
        let members = members.iter().map(|&member| self.initializer(member, scalar)).collect::<Result<Vec<_>>>()?;
        let lines: Vec<String> = members.chunks(MEMBERS_PER_LINE).map(|line| line.join(", ")).collect();
        let list = lines.join(",\n    ");
        Ok(if let Type::Array { .. } = cx[ty] { format!("{{{{{list}}}}}") } else { format!("{{{list}}}") })
    }

    /// A scalar or a vector in an initialiser at program scope.
    pub fn static_value(&mut self, id: ConstId) -> Result<String> {
        let (cx, ty) = (self.cx, self.cx.const_type(id));
        if is_arithmetic(cx, id) {
            return self.stored_value(id.into());
        }
        match self.evaluate(id) {
            Some(Relocatable { base: None, offset }) => {
                let ty = if cx.is_pointer(ty) { self.module.size_type() } else { ty };
                self.value(cx.signed_int(ty, offset).into())
            }
            Some(Relocatable { base: Some(variable), offset }) => {
                let address = self.value(self.module.global_address(variable).into())?;
                let generic = if cx.address_space(ty) == Some(AddressSpace::GENERIC) { "(generic void *)" } else { "" };
                Ok(format!("(size_t){generic}{address}")
                    + &if offset == 0 { String::new() } else { format!(" + {offset}") })
            }
            None if matches!(cx[cx.strip_pointer_casts(id)], Constant::Function(_)) => self.value(id.into()),
            None => Err(refusal(format!("the initialiser {}", print::constant(self.module, id)))),
        }
    }

    fn evaluate(&self, id: ConstId) -> Option<Relocatable> {
        let (cx, ty) = (self.cx, self.cx.const_type(id));
        let bits = matches!(cx[ty], Type::Int(..=64) | Type::Pointer { .. }).then(|| self.layout.bits(ty) as u32)?;
        let (base, offset) = match cx[id] {
            Constant::Int(value) => (None, value as i64),
            Constant::Null | Constant::Undef | Constant::Poison => (None, 0),
            Constant::Spec { default, .. } => return self.evaluate(default),
            // Each work-group has its own local memory.
            Constant::Global(variable) if self.module.globals[variable].space != AddressSpace::LOCAL => {
                (Some(variable), 0)
            }
            Constant::Expr { op, ref operands } => self.evaluate_operation(op, operands)?,
            _ => return None,
        };
        let offset = offset << (64 - bits) >> (64 - bits);
        (base.is_none() || bits == self.module.pointer_bits()).then_some(Relocatable { base, offset })
    }

    fn evaluate_operation(&self, op: Op, operands: &[Value]) -> Option<(Option<GlobalId>, i64)> {
        use {BinaryOp::*, CastOp::*};
        let values = operands.iter().map(|operand| self.evaluate(operand.as_const()?)).collect::<Option<Vec<_>>>()?;
        let bits = self.layout.bits(self.cx.const_type(operands.first()?.as_const()?)) as u32;
        let unsigned = |value: Relocatable| (value.offset as u64 & u64::MAX >> (64 - bits)) as i64;
        Some(match (op, &values[..]) {
            (Op::Cast(Trunc | SExt | Bitcast | AddrSpaceCast), &[value]) => (value.base, value.offset),
            (Op::Cast(ZExt | PtrToInt | IntToPtr), &[value]) => (value.base, unsigned(value)),
            (Op::Binary(Add), &[left, right]) if left.base.is_none() || right.base.is_none() => {
                (left.base.or(right.base), left.offset.wrapping_add(right.offset))
            }
            (Op::Binary(Sub), &[left, right]) if right.base.is_none() || right.base == left.base => {
                (left.base.xor(right.base), left.offset.wrapping_sub(right.offset))
            }
            (Op::Binary(op), &[left, right]) if left.base.or(right.base).is_none() => match op {
                Mul => (None, left.offset.wrapping_mul(right.offset)),
                Xor => (None, left.offset ^ right.offset),
                _ => return None,
            },
            (Op::Gep { source, .. }, &[pointer, ref indices @ ..]) => {
                let number =
                    |index: &Relocatable| index.base.is_none().then(|| self.cx.i64(index.offset as u64).into());
                let indices: Vec<Value> = indices.iter().map(number).collect::<Option<_>>()?;
                (pointer.base, pointer.offset.wrapping_add(self.layout.gep_offset(source, &indices).fixed as i64))
            }
            _ => return None,
        })
    }
}

/// Whether a constant is made of numbers alone, by operations that are written without a call.
fn is_arithmetic(cx: &Context, id: ConstId) -> bool {
    let is_plain = match cx[id] {
        Constant::Global(_) | Constant::Function(_) | Constant::Alias(_) => false,
        Constant::Expr { op: Op::Cast(CastOp::Bitcast) | Op::Binary(BinaryOp::FRem), .. } => false,
        Constant::Expr { op, .. } => {
            matches!(op, Op::Binary(_) | Op::FNeg | Op::Cast(_) | Op::ICmp(_) | Op::Select)
                && cx.lanes(cx.const_type(id)).is_none()
        }
        _ => true,
    };
    is_plain && cx[id].parts().all(|part| is_arithmetic(cx, part))
}
