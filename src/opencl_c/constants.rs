//! Operands, and constants as expressions. What is undefined is written as zero.

use std::fmt::Write;

use super::{Writer, refusal};
use crate::error::Result;
use crate::ir::*;

/// Numbers this close below 2^N read better as negated ones.
const SMALL_NEGATIVE: std::ops::Range<i64> = -4096..0;

/// A string literal of these bytes, with nothing in it that could end it or form a trigraph.
pub fn string_literal(bytes: &[u8]) -> String {
    let mut text = String::from('"');
    for &byte in bytes {
        match byte {
            b'\n' => text.push_str("\\n"),
            b'"' | b'\\' | b'?' => text.extend(['\\', byte.into()]),
            b' '..=b'~' => text.push(byte.into()),
            _ => _ = write!(text, "\\{byte:03o}"),
        }
    }
    text + "\""
}

impl Writer<'_, '_> {
    /// An operand, as an expression that a cast or another unary operator can precede.
    pub fn value(&mut self, value: Value) -> Result<String> {
        match value {
            Value::Inst(id) => Ok(self.locals.insts[id].clone()),
            Value::Param(index) => Ok(self.locals.params[index as usize].clone()),
            Value::Const(id) => self.constant(id),
            _ => Err(refusal("an operand that is no value")),
        }
    }

    /// An integer operand, read as signed.
    pub fn signed(&mut self, value: Value) -> Result<String> {
        let (ty, text) = (self.type_of(value), self.value(value)?);
        Ok(match (self.cx.as_signed_int(value), self.cx.scalar(ty), self.cx.lanes(ty)) {
            (Some(small), TypeId::I32, _) if small > i32::MIN.into() => small.to_string(),
            (Some(small), TypeId::I64, _) if small > i64::MIN => format!("{small}l"),
            (_, TypeId::BOOL, None) => format!("-(int){text}"),
            (_, TypeId::BOOL, Some(_)) => text,
            (_, _, None) => format!("({}){text}", self.number_type(ty, false)?),
            (_, _, Some(_)) => format!("as_{}({text})", self.number_type(ty, false)?),
        })
    }

    fn constant(&mut self, id: ConstId) -> Result<String> {
        let (cx, ty) = (self.cx, self.cx.const_type(id));
        Ok(match (&cx[id], &cx[ty]) {
            (&Constant::Spec { default, .. }, _) => self.constant(default)?,
            (&Constant::Global(global), _) => self.variable_address(global, ty)?,
            (Constant::Function(_), _) => return Err(refusal("a function pointer")),
            (Constant::Asm(_), _) => return Err(refusal("inline assembly")),
            (Constant::Alias(_) | Constant::Spirv { .. }, _) => {
                return Err(refusal(format!("the constant {}", print::constant(self.module, id))));
            }
            (Constant::Expr { op, operands }, _) => format!("({})", self.expression(op, ty, operands)?),
            (_, Type::Array { .. } | Type::LiteralStruct { .. } | Type::Struct(_)) => {
                format!(
                    "({}){}",
                    self.value_type(ty)?,
                    self.initializer(id, |this, member| this.stored_value(member.into()))?
                )
            }
            (Constant::Aggregate(lanes), _) => {
                let distinct = if lanes.iter().all(|lane| *lane == lanes[0]) { &lanes[..1] } else { lanes };
                let lanes: Result<Vec<String>> = distinct.iter().map(|&lane| self.lane_value(lane.into())).collect();
                format!("({})({})", self.value_type(ty)?, lanes?.join(", "))
            }
            (_, Type::Vector { .. }) => format!("({})(0)", self.value_type(ty)?),
            (_, Type::Pointer { .. }) => format!("({})0", self.value_type(ty)?),
            (_, Type::Target { .. }) => self.null_handle(ty)?.into(),
            (&Constant::Float(bits), _) => self.float(ty, bits)?,
            (_, Type::Float(_)) => self.float(ty, 0)?,
            _ => self.integer(ty, id)?,
        })
    }

    fn null_handle(&mut self, ty: TypeId) -> Result<&'static str> {
        Ok(match &*self.value_type(ty)? {
            // A plain 0 may initialise an event or be passed as one, but not be assigned to one.
            "event_t" => "(event_t)0",
            "clk_event_t" => "CLK_NULL_EVENT",
            "reserve_id_t" => "CLK_NULL_RESERVE_ID",
            "queue_t" | "sampler_t" => "0",
            other => return Err(refusal(format!("an undefined or null {other}"))),
        })
    }

    /// A scalar as a lane of a vector, where true is -1.
    pub fn lane_value(&mut self, value: Value) -> Result<String> {
        match (self.type_of(value), self.cx.as_signed_int(value)) {
            (TypeId::BOOL, Some(constant)) => Ok(format!("(char){constant}")),
            (TypeId::BOOL, None) => Ok(format!("(char){}", self.signed(value)?)),
            _ => self.value(value),
        }
    }

    fn integer(&mut self, ty: TypeId, id: ConstId) -> Result<String> {
        let (value, signed) = (self.cx.as_int(id).unwrap_or(0), self.cx.as_signed_int(id).unwrap_or(0));
        let digits = match value {
            _ if SMALL_NEGATIVE.contains(&signed) && matches!(ty, TypeId::I32 | TypeId::I64) => signed.to_string(),
            0x1_0000.. => format!("{value:#x}"),
            _ => value.to_string(),
        };
        Ok(match ty {
            TypeId::BOOL => (value != 0).to_string(),
            TypeId::I32 => format!("{digits}u"),
            TypeId::I64 => format!("{digits}ul"),
            _ => format!("({}){digits}", self.value_type(ty)?),
        })
    }

    /// The shortest decimal that reads back as the same number.
    fn float(&mut self, ty: TypeId, bits: u64) -> Result<String> {
        let name = self.value_type(ty)?;
        let (value, digits, fraction_bits) = match ty {
            TypeId::F64 => (f64::from_bits(bits), format!("{:?}", f64::from_bits(bits)), 52),
            TypeId::F32 => (f32::from_bits(bits as u32).into(), format!("{:?}f", f32::from_bits(bits as u32)), 23),
            _ => {
                let half = half::f16::from_bits(bits as u16);
                (half.to_f64(), format!("({name}){:?}f", half.to_f32()), 10)
            }
        };
        let sign = if value.is_sign_negative() { "-" } else { "" };
        Ok(if value.is_nan() {
            // `as_float` would be as exact, but cannot be in an initialiser.
            let quiet_bit = 1 << (fraction_bits - 1);
            let kind = if bits & quiet_bit == 0 { "nans" } else { "nan" };
            let suffix =
                [(TypeId::F32, "f"), (TypeId::F16, "f16")].iter().find(|(of, _)| *of == ty).map_or("", |row| row.1);
            format!("({name}){sign}__builtin_{kind}{suffix}(\"{:#x}\")", bits & (quiet_bit - 1))
        } else if value.is_infinite() {
            format!("({name}){sign}INFINITY")
        } else {
            digits
        })
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn strings_stay_text() {
        assert_eq!(super::string_literal(b"\"a\\??/\n\x011\xff"), r#""\"a\\\?\?/\n\0011\377""#);
    }
}
